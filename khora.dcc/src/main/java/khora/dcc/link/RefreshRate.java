package khora.dcc.link;

/**
 * The rate of the display that frames wait for. Such a display shows a frame for a whole number of refreshes, so no
 * other frame target can be held.
 *
 * @param hertz 0 if frames wait for none
 */
public record RefreshRate(double hertz) {
    public static final RefreshRate NONE = new RefreshRate(0);

    /** Systems round a display's rate either way, so that 59.94 Hz may be called 59 or 60. */
    private static final double TOLERANCE = 0.02;

    /**
     * Returns the lowest rate that the display can show and that is no lower than the game's, or else the display's
     * own. A game whose rate the display all but matches keeps it, so that each frame holds the same number of fixed
     * steps.
     */
    public double framesPerSecond(double wanted) {
        if (hertz == 0) {
            return wanted;
        }
        double shown = hertz / Math.max(1, Math.floor(hertz / wanted * (1 + TOLERANCE)));
        return shown < wanted && shown * (1 + TOLERANCE) >= wanted ? wanted : shown;
    }

    /** Rounds the factor by which a frame is made longer, so that the frame still lasts a whole number of refreshes. */
    public double relaxation(double framesPerSecond, double wanted) {
        long refreshes = Math.round(hertz / framesPerSecond);
        return refreshes == 0 ? wanted : (double) Math.round(refreshes * wanted) / refreshes;
    }

    /** Returns how many refreshes a frame of this length lasts, or 0 if that is no whole number. */
    public long refreshesIn(long frameNanos) {
        double exact = frameNanos * hertz / 1e9;
        long whole = Math.round(exact);
        return Math.abs(exact - whole) <= TOLERANCE * whole ? whole : 0;
    }
}
