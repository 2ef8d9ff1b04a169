package khora.formats.json;

import java.util.Locale;
import khora.api.spi.Decision;
import tools.jackson.core.JsonGenerator;

/** Writes the figures behind a decision of the DCC, as the events file and the simulator's report give them. */
@SuppressWarnings("exports") // Only Khora's own modules see this package, and they see the SPI too.
public final class DecisionJson {
    private static final int DECIMALS = 3;

    private DecisionJson() {}

    /** Adds the figures as members of the object that is being written. */
    public static void write(JsonGenerator json, Decision decision) {
        if (!Double.isNaN(decision.level())) {
            Json.number(json, "level", decision.level(), DECIMALS);
        }
        Json.number(json, "measuredMs", decision.measuredMs(), DECIMALS);
        Json.number(json, "expectedMs", decision.expectedMs(), DECIMALS);
        Json.number(json, "frameMeasuredMs", decision.frameMeasuredMs(), DECIMALS);
        Json.number(json, "frameExpectedMs", decision.frameExpectedMs(), DECIMALS);
        Json.number(json, "budgetMs", decision.budgetMs(), DECIMALS);
        json.writeStringProperty("limit", decision.limit().name().toLowerCase(Locale.ROOT));
        Decision.Refused refused = decision.refused();
        if (refused != null) {
            json.writeObjectPropertyStart("refused");
            json.writeStringProperty("agent", refused.agent()).writeStringProperty("strategy", refused.strategy());
            if (!Double.isNaN(refused.level())) {
                Json.number(json, "level", refused.level(), DECIMALS);
            }
            Json.number(json, "frameExpectedMs", refused.frameExpectedMs(), DECIMALS);
            json.writeEndObject();
        }
    }
}
