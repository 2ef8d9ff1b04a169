package khora.ecs;

import java.util.function.Consumer;
import khora.api.spi.Repeats;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import org.slf4j.helpers.NOPLogger;

/** Logs an error of a hook, a flow or a command with its stack trace, and after that only counts its like. */
final class ErrorLog implements Consumer<RuntimeException> {
    private final Repeats repeats = new Repeats();

    @Override
    public void accept(RuntimeException error) {
        long count = repeats.count(Repeats.kindOf(error.getMessage()));
        Logger log = LoggerFactory.getLogger(Worlds.class);
        if (count == 1 && log instanceof NOPLogger) {
            // Without an SLF4J provider the error would be invisible.
            error.printStackTrace();
        } else if (count == 1) {
            log.error(error.getMessage(), error.getCause());
        } else if (count > 1) {
            log.error("{} (that makes {} times)", error.getMessage(), count);
        }
    }
}
