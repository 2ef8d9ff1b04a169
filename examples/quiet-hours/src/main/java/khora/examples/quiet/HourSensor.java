package khora.examples.quiet;

import java.time.LocalTime;
import java.time.ZoneId;
import khora.api.control.Metric;
import khora.api.control.Readings;
import khora.api.control.Sensor;
import org.osgi.service.component.annotations.Component;

/** Reports the local time of day. */
@Component
public final class HourSensor implements Sensor {
    /** Hours since midnight, with the minutes as a fraction. */
    static final Metric HOUR = new Metric("hourOfDay");

    @Override
    public void read(Readings readings) {
        readings.put(HOUR, LocalTime.now(ZoneId.systemDefault()).toSecondOfDay() / 3600.0);
    }
}
