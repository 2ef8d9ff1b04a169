package khora.dcc.negotiation;

/**
 * How sure the DCC must be before an upgrade. Each upgrade that had to be taken back makes the next wait longer and
 * need more room; and once things have settled, the mere noise of the estimates must not look like room.
 */
final class Patience {
    private static final double SHORTEST_WAIT_SECONDS = 0.2;
    private static final double LONGEST_WAIT_SECONDS = 60;

    /** The least wait before a try that rests on hope alone, and so may well cost a few frames. */
    private static final double HOPEFUL_WAIT_SECONDS = 1;

    private static final double SHORT_LIVED_SECONDS = 1;
    private static final double FORGETTING_SECONDS = 20;
    private static final double SETTLING_SECONDS = 3;

    /** Margins are in units of the measured noise. All agents are seldom at their worst at once, so less than 1 does. */
    private static final double FRESH_MARGIN = 0.9;

    private static final double MARGIN_PER_DOWNGRADE = 0.2;
    private static final double SETTLED_MARGIN = 0.5;
    private static final double MAX_MARGIN = 2;

    /** Downgrades this close together mean a load that keeps growing, so the next leaves this share of the budget free. */
    private static final double CREEP_SECONDS = 5;

    private static final double CREEP_RESERVE = 0.025;

    private double now;
    private double lastDowngrade = Double.NaN;
    private double creepUntil;
    private double regret;
    private double margin = FRESH_MARGIN;
    private double lastChange;
    private double lastUpgrade = Double.NaN;
    private double roomSince = Double.NaN;

    void tick(double seconds, boolean loadStepped) {
        regret *= Math.exp((now - seconds) / FORGETTING_SECONDS);
        now = seconds;
        if (loadStepped) {
            margin = FRESH_MARGIN;
            lastChange = now;
            lastDowngrade = Double.NaN;
            creepUntil = 0;
        }
    }

    /** Returns the stance for a choice from scratch. */
    Sheet.Stance afresh() {
        return new Sheet.Stance(margin, 0, false);
    }

    Sheet.Stance downward() {
        return new Sheet.Stance(Math.max(1, margin), isCreeping() ? CREEP_RESERVE : 0, false);
    }

    private boolean isCreeping() {
        return now - lastDowngrade < CREEP_SECONDS;
    }

    Sheet.Stance upward(boolean hopeful) {
        boolean settled = now - lastChange > SETTLING_SECONDS && Double.isNaN(roomSince);
        return new Sheet.Stance(margin + (settled ? SETTLED_MARGIN : 0), now < creepUntil ? CREEP_RESERVE : 0, hopeful);
    }

    void sawRoom(boolean room) {
        roomSince = !room ? Double.NaN : Double.isNaN(roomSince) ? now : roomSince;
    }

    boolean hasWaited(boolean hopeful) {
        double wait = (hopeful ? HOPEFUL_WAIT_SECONDS : SHORTEST_WAIT_SECONDS) * Math.pow(2, Math.max(0, regret - 1));
        return now - roomSince >= Math.min(wait, LONGEST_WAIT_SECONDS);
    }

    void upgraded() {
        lastUpgrade = lastChange = now;
        roomSince = Double.NaN;
    }

    void downgraded() {
        if (!Double.isNaN(lastUpgrade)) {
            regret += now - lastUpgrade < SHORT_LIVED_SECONDS ? 2 : 1;
            margin = Math.min(MAX_MARGIN, margin + MARGIN_PER_DOWNGRADE);
        }
        creepUntil = isCreeping() ? now + CREEP_SECONDS : 0;
        lastUpgrade = roomSince = Double.NaN;
        lastChange = lastDowngrade = now;
    }
}
