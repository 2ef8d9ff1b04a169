package khora.simd;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.concurrent.atomic.AtomicInteger;
import java.util.concurrent.atomic.AtomicLong;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ReadyKernelsTest {
    @ParameterizedTest
    @CsvSource({"0, 1", "3, 4", "1000, 10"})
    void theWarmUpWaitsForACalmSecondOfTheJitButNotForEver(int busySeconds, int waited) {
        AtomicInteger seconds = new AtomicInteger();
        AtomicLong compiling = new AtomicLong(5000);

        ReadyKernels.awaitCalm(
                compiling::get, () -> compiling.addAndGet(seconds.getAndIncrement() < busySeconds ? 900 : 100));

        assertThat(seconds).hasValue(waited);
    }
}
