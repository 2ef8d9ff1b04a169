package khora.dcc.negotiation;

/**
 * Keeps the agents from oscillating, by setting how long an upgrade waits and how much margin a choice needs.
 *
 * <p>Each upgrade that has to be taken back adds to a penalty, which decays over time. Every point of penalty after the
 * first doubles the wait. The margin grows too, and is reset when the load steps to a new level. Once nothing has
 * changed for a few seconds an upgrade needs extra margin, so that noise in the estimates is not taken for room.
 */
final class UpgradeBackoff {
    private static final double SHORTEST_WAIT_SECONDS = 0.2;

    /** Under a spiky load the room must outlast a short spell of fast frames. */
    private static final double SHORTEST_SPIKY_WAIT_SECONDS = 1;

    private static final double LONGEST_WAIT_SECONDS = 60;

    /** The shortest wait for an upgrade that fits only at optimistic costs, and so may well miss a few frames. */
    private static final double OPTIMISTIC_WAIT_SECONDS = 1;

    /** An upgrade that is taken back within this time is penalised twice. */
    private static final double SHORT_LIVED_SECONDS = 1;

    /** The time constant of the penalty's exponential decay. Under a spiky load it is twice as long. */
    private static final double PENALTY_DECAY_SECONDS = 20;

    /** After this long without a change, an upgrade needs {@link #SETTLED_MARGIN} in addition. */
    private static final double SETTLING_SECONDS = 3;

    /** Margins are multiples of the measured noise. Less than 1 is enough, since the agents seldom all peak at once. */
    private static final double INITIAL_MARGIN = 0.9;

    private static final double MARGIN_PER_DOWNGRADE = 0.2;
    private static final double SETTLED_MARGIN = 0.5;
    private static final double MAX_MARGIN = 2;

    /** Two downgrades within this time indicate a load that keeps growing. */
    private static final double RISING_LOAD_SECONDS = 5;

    /** The share of the budget that is left free while the load keeps growing, to put off the next downgrade. */
    private static final double RISING_LOAD_RESERVE = 0.025;

    private static final double FIRST_LONG_SHOT_WAIT_SECONDS = 15;

    private double longShotWait = FIRST_LONG_SHOT_WAIT_SECONDS;
    private double nextLongShot;
    private double now;
    private boolean spiky;
    private double lastDowngrade = Double.NaN;
    private double reserveUntil;
    private double penalty;
    private double margin = INITIAL_MARGIN;
    private double lastChange;
    private double lastUpgrade = Double.NaN;

    /** Since when a better choice has fitted without a break, or NaN if none fits. */
    private double roomSince = Double.NaN;

    void tick(double seconds, boolean loadStepped, boolean spikyLoad) {
        spiky = spikyLoad;
        double decay = Math.exp((now - seconds) / PENALTY_DECAY_SECONDS);
        penalty *= spiky ? Math.sqrt(decay) : decay;
        // The estimates of a spiky load step all the time, so its margin fades in place of being reset.
        margin = spiky ? INITIAL_MARGIN + (margin - INITIAL_MARGIN) * decay : margin;
        now = seconds;
        if (loadStepped && !spiky) {
            margin = INITIAL_MARGIN;
            lastChange = now;
            lastDowngrade = Double.NaN;
            reserveUntil = 0;
        }
    }

    /** Returns the margin for a choice that does not start from the current one. */
    CostTable.SafetyMargin marginFromScratch() {
        return new CostTable.SafetyMargin(margin, 0, false);
    }

    CostTable.SafetyMargin marginForDowngrade() {
        return new CostTable.SafetyMargin(Math.max(1, margin), isLoadRising() ? RISING_LOAD_RESERVE : 0, false);
    }

    private boolean isLoadRising() {
        return now - lastDowngrade < RISING_LOAD_SECONDS;
    }

    CostTable.SafetyMargin marginForUpgrade(boolean optimistic) {
        boolean settled = now - lastChange > SETTLING_SECONDS && Double.isNaN(roomSince);
        return new CostTable.SafetyMargin(
                margin + (settled ? SETTLED_MARGIN : 0), now < reserveUntil ? RISING_LOAD_RESERVE : 0, optimistic);
    }

    /** Records whether a better choice fits at this tick. The wait starts over whenever none does. */
    void recordRoom(boolean room) {
        roomSince = !room ? Double.NaN : Double.isNaN(roomSince) ? now : roomSince;
    }

    boolean hasWaited(boolean optimistic) {
        double shortest = Math.max(
                optimistic ? OPTIMISTIC_WAIT_SECONDS : 0, spiky ? SHORTEST_SPIKY_WAIT_SECONDS : SHORTEST_WAIT_SECONDS);
        double wait = shortest * Math.pow(2, Math.max(0, penalty - 1));
        return now - roomSince >= Math.min(wait, LONGEST_WAIT_SECONDS);
    }

    /** Says whether a choice may be retried that is more likely to miss frames than to fit. */
    boolean allowsLongShot() {
        return now >= nextLongShot;
    }

    /** Records such a retry. It tests whether a cost was a fluke, and each further one is less likely to find that. */
    void tookLongShot() {
        nextLongShot = now + longShotWait;
        longShotWait *= 2;
    }

    /** Records an upgrade. Under a spiky load, levels are meant to move with the headroom, and only switches count. */
    void upgraded(boolean switched) {
        lastChange = now;
        lastUpgrade = switched || !spiky ? now : lastUpgrade;
        roomSince = Double.NaN;
    }

    /** Records a downgrade, and penalises the upgrade that it takes back, if the last change was one. */
    void downgraded(boolean switched) {
        if (spiky && !switched) {
            lastChange = now;
            return;
        }
        if (!Double.isNaN(lastUpgrade)) {
            penalty += now - lastUpgrade < SHORT_LIVED_SECONDS ? 2 : 1;
            margin = Math.min(MAX_MARGIN, margin + MARGIN_PER_DOWNGRADE);
        }
        reserveUntil = isLoadRising() ? now + RISING_LOAD_SECONDS : 0;
        lastUpgrade = roomSince = Double.NaN;
        lastChange = lastDowngrade = now;
    }
}
