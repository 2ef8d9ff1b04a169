package khora.plugins.jvm;

import static org.mockito.ArgumentMatchers.anyDouble;
import static org.mockito.ArgumentMatchers.doubleThat;
import static org.mockito.ArgumentMatchers.eq;
import static org.mockito.Mockito.mock;
import static org.mockito.Mockito.never;
import static org.mockito.Mockito.times;
import static org.mockito.Mockito.verify;
import static org.mockito.Mockito.when;

import java.lang.management.GarbageCollectorMXBean;
import java.lang.management.MemoryPoolMXBean;
import java.lang.management.MemoryType;
import java.lang.management.MemoryUsage;
import java.util.List;
import java.util.Map;
import khora.api.control.Metric;
import khora.api.control.Readings;
import khora.api.settings.Settings;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

class JvmSensorTest {
    private final Readings readings = mock();

    @BeforeEach
    void setABudget() {
        when(readings.settings()).thenReturn(Settings.of(Map.of("heap_budget_mb", 100)));
    }

    private static GarbageCollectorMXBean collector(String name, long millis) {
        GarbageCollectorMXBean collector = mock();
        when(collector.getName()).thenReturn(name);
        when(collector.getCollectionTime()).thenReturn(0L, millis);
        return collector;
    }

    private void readTwice(JvmSensor sensor) {
        sensor.read(readings);
        when(readings.seconds()).thenReturn(1.0);
        sensor.read(readings);
    }

    @Test
    void theCyclesOfAConcurrentCollectorAreNotPauses() {
        readTwice(new JvmSensor(
                List.of(), List.of(collector("ZGC Major Cycles", 900), collector("ZGC Major Pauses", 2))));

        verify(readings).put(Metric.GC_PAUSED, 0.002);
        verify(readings).put(eq(Metric.ALLOCATED_BYTES_PER_SECOND), doubleThat(rate -> rate > 0));
        verify(readings, never()).put(eq(Metric.MEMORY_PRESSURE), anyDouble());
    }

    @Test
    void theHeapsFigureExpiresUntilItsPoolIsCollectedAgain() {
        MemoryPoolMXBean old = mock();
        when(old.getName()).thenReturn("Old");
        when(old.getType()).thenReturn(MemoryType.HEAP);
        when(old.getCollectionUsage()).thenReturn(new MemoryUsage(0, 90 << 20, 90 << 20, -1));
        GarbageCollectorMXBean young = collector("Young", 0);
        when(young.getMemoryPoolNames()).thenReturn(new String[] {"Eden"});
        when(young.getCollectionCount()).thenReturn(1L, 2L, 3L, 4L);
        GarbageCollectorMXBean full = collector("Full", 0);
        when(full.getMemoryPoolNames()).thenReturn(new String[] {"Eden", "Old"});
        JvmSensor sensor = new JvmSensor(List.of(old), List.of(young, full));

        readTwice(sensor);
        when(readings.seconds()).thenReturn(6.0);
        sensor.read(readings);
        verify(readings, times(2)).put(Metric.MEMORY_PRESSURE, 0.9);

        when(full.getCollectionCount()).thenReturn(1L);
        sensor.read(readings);
        verify(readings, times(3)).put(Metric.MEMORY_PRESSURE, 0.9);
    }

    @Test
    void pressureIsWhatSurvivedCollectionAgainstTheBudget() {
        MemoryPoolMXBean pool = mock();
        when(pool.getType()).thenReturn(MemoryType.HEAP);
        when(pool.getCollectionUsage()).thenReturn(new MemoryUsage(0, 25 << 20, 90 << 20, -1));
        new JvmSensor(List.of(pool), List.of()).read(readings);

        verify(readings).put(Metric.MEMORY_PRESSURE, 0.25);
    }
}
