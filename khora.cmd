@echo off
rem Runs Khora from a checkout on Windows: finds a JDK, builds if the sources have changed, and starts the launcher.
setlocal DisableDelayedExpansion
set "root=%~dp0"
set "home=%root%launcher\cli\target\khora"

set jdk=
if defined JAVA_HOME call :consider "%JAVA_HOME%"
for /f "delims=" %%J in ('where javac 2^>nul') do call :consider "%%~dpJ.."
for /d %%J in ("%ProgramFiles%\Eclipse Adoptium\*" "%ProgramFiles%\Java\*" "%ProgramFiles%\Microsoft\jdk*" "%USERPROFILE%\.jdks\*") do call :consider "%%~J"
if not defined jdk (
  echo khora: found no JDK 25 or newer. Install one from https://adoptium.net, or point JAVA_HOME at it. 1>&2
  exit /b 1
)
set "JAVA_HOME=%jdk%"

if "%~1"=="test" goto needs_bash
if "%~1"=="bench" goto needs_bash
if "%~1"=="stress" goto needs_bash
if defined KHORA_BUILT goto launch

rem The number of source files and the sum of their times, so that a deleted file counts too.
set sources=
for /f "delims=" %%S in ('powershell -NoProfile -Command "$n = 0; $t = [decimal]0; foreach ($f in Get-ChildItem -LiteralPath $env:root -Recurse -File) { $p = $f.FullName.Substring($env:root.Length); if ($p -notmatch '\\target\\' -and ($f.Name -eq 'pom.xml' -or $p -match '\\src\\main\\')) { $n++; $t += $f.LastWriteTimeUtc.Ticks } }; '{0}-{1}' -f $n, $t"') do set "sources=%%S"
set built=none
if exist "%home%\built" set /p built=<"%home%\built"
if "%built%"=="%sources%" goto launch

where mvn >nul 2>nul || (
  echo khora: Maven is needed to build Khora. Install it from https://maven.apache.org. 1>&2
  exit /b 1
)
echo khora: building, which takes a minute the first time 1>&2
call mvn --batch-mode --no-transfer-progress --quiet --file "%root%pom.xml" --activate-profiles quick --projects launcher/cli --also-make clean package 1>&2 || (
  echo khora: the build failed. 1>&2
  exit /b 1
)
>"%home%\built" echo %sources%

:launch
rem Without "call", control does not come back, and the arguments are not expanded twice.
"%home%\bin\khora.cmd" %*

:needs_bash
echo khora: '%~1' needs bash. Run ./khora in WSL. 1>&2
exit /b 2

:consider
if defined jdk exit /b
if not exist "%~1\bin\javac.exe" exit /b
if not exist "%~1\release" exit /b
for /f "usebackq tokens=1,2 delims==" %%A in ("%~1\release") do if "%%A"=="JAVA_VERSION" for /f "delims=.-" %%V in ("%%~B") do if %%V geq 25 set "jdk=%~f1"
exit /b
