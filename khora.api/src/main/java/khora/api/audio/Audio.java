package khora.api.audio;

/**
 * Plays sounds. Any system may call it. No call waits, and none has a result, so sound cannot change the simulation. What is
 * played while steps are run again is dropped, since it has been heard.
 */
public interface Audio {
    /** The group whose volume scales all others. */
    String MASTER = "master";

    /** The group of a {@link Sound} that names no other. */
    String EFFECTS = "effects";

    /** The group of all {@link Music}. */
    String MUSIC = "music";

    /** Plays an effect as it is. */
    default void play(Sound sound) {
        play(sound, 1, 0, 1);
    }

    /**
     * Plays an effect. A value outside its range counts as the nearest within it.
     *
     * @param volume from 0 to 1
     * @param pan from -1, the left, to 1, the right
     * @param pitch its speed, from 1/8 to 8; at 2 it is an octave higher
     */
    void play(Sound sound, float volume, float pan, float pitch);

    /** Plays music in place of any other. If it is the music that was last asked for, that just goes on. */
    void playMusic(Music music);

    /** Ends the music. */
    void stopMusic();

    /** Sets the volume of a group, from 0 to 1, also for what is playing. Each starts at 1. */
    void setVolume(String group, float volume);
}
