package khora.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.nio.file.Path;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class UserDataTest {
    @ParameterizedTest
    @CsvSource({
        "Linux, XDG_DATA_HOME, /data, /data",
        "Linux, XDG_DATA_HOME, relative, /account/.local/share",
        "Linux, XDG_DATA_HOME, '', /account/.local/share",
        "Linux, HOME, /home/ann, /home/ann/.local/share",
        "Mac OS X, HOME, /Users/ann, /Users/ann/Library/Application Support",
        "Windows 11, LOCALAPPDATA, /local, /local"
    })
    void theFolderIsThatOfTheSystem(String system, String variable, String value, Path expected) {
        assertThat(UserData.base(system, Map.of(variable, value), "/account")).contains(expected);
    }

    @Test
    void aUserWithoutAHomeHasNone() {
        assertThat(UserData.base("Linux", Map.of(), "?")).isEmpty();
    }
}
