package khora.plugins.oshi;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.entry;
import static org.mockito.Mockito.mock;
import static org.mockito.Mockito.when;

import java.util.List;
import java.util.Map;
import khora.api.control.Metric;
import khora.api.settings.Settings;
import org.junit.jupiter.api.Test;
import org.mockito.Answers;
import oshi.hardware.HardwareAbstractionLayer;
import oshi.hardware.PowerSource;

class OshiSensorTest {
    private final HardwareAbstractionLayer hardware = mock(Answers.RETURNS_DEEP_STUBS);

    private static PowerSource battery(double share, int capacity) {
        PowerSource battery = mock();
        when(battery.getRemainingCapacityPercent()).thenReturn(share);
        when(battery.getMaxCapacity()).thenReturn(capacity);
        return battery;
    }

    @Test
    void whatOshiDoesNotKnowIsLeftOut() {
        List<PowerSource> placeholder = List.of(battery(1, 1));
        when(hardware.getPowerSources()).thenReturn(placeholder);

        assertThat(OshiSensor.read(hardware)).isEmpty();
    }

    @Test
    void aTemperatureThatMayBeAnAcpiZonesCountsOnlyIfTheUserTrustsIt() {
        Map<Metric, Double> values = Map.of(Metric.CELSIUS, 105.0, Metric.ON_MAINS, 1.0);

        assertThat(OshiSensor.trusted(values, "Windows 11", Settings.DEFAULTS)).containsOnlyKeys(Metric.ON_MAINS);
        assertThat(OshiSensor.trusted(values, "Linux", Settings.DEFAULTS)).containsOnlyKeys(Metric.ON_MAINS);
        assertThat(OshiSensor.trusted(values, "Mac OS X", Settings.DEFAULTS)).isEqualTo(values);
        assertThat(OshiSensor.trusted(values, "Windows 11", Settings.of(Map.of("trust_temperature", true))))
                .isEqualTo(values);
    }

    @Test
    void batteriesAreWeightedByCapacity() {
        List<PowerSource> batteries = List.of(battery(1, 20), battery(0, 60));
        when(hardware.getPowerSources()).thenReturn(batteries);
        when(hardware.getSensors().getCpuTemperature()).thenReturn(61.0);

        assertThat(OshiSensor.read(hardware))
                .containsOnly(
                        entry(Metric.CELSIUS, 61.0), entry(Metric.BATTERY_PERCENT, 25.0), entry(Metric.ON_MAINS, 0.0));
    }
}
