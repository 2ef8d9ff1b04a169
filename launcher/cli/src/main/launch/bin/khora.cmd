@echo off
rem Starts Khora or, where there is a game.jar beside bin\, that game. It mirrors the script beside it.
setlocal DisableDelayedExpansion
for %%I in ("%~dp0..") do set "home=%%~fI"

set "java=%JAVA_HOME%\bin\java.exe"
set modules=--module-path "%home%\lib" --add-modules=ALL-MODULE-PATH
if exist "%home%\runtime\" set "java=%home%\runtime\bin\java.exe"
if exist "%home%\runtime\" set modules="@%home%\conf\modules.options"

set cache=
if exist "%home%\classes.jsa" set cache="-XX:SharedArchiveFile=%home%\classes.jsa"

rem The JVM refuses two collectors, so the user's has to displace ours.
set collector=
set KHORA_JAVA_OPTS 2>nul | "%SystemRoot%\System32\findstr.exe" /r /c:"-XX:+Use[A-Za-z0-9]*GC\>" >nul && set "collector=-XX:-UseG1GC"

set game=
if exist "%home%\game.jar" set game=run "%home%\game.jar" --plugins "%home%\plugins" --config "%home%\conf\khora.toml"
if exist "%home%\game.jar" if "%~1"=="plugin" set game=
if exist "%home%\game.jar" if "%~1"=="check" set game=

rem OpenAL would complain on standard error of a missing device, which Khora reports itself.
if not defined ALSOFT_LOGLEVEL set "ALSOFT_LOGLEVEL=0"

"%java%" "@%home%\conf\jvm.options" "-Dkhora.home=%home%" %modules% %cache% %collector% %KHORA_JAVA_OPTS% --module khora.cli/khora.cli.Main %game% %*
exit /b %ERRORLEVEL%
