package khora.api.audio;

import java.util.Optional;

/** What an agent of the lane kind {@code audio} works with: all that has been asked of {@link Audio}, and the device. Any thread. */
public interface AudioLane {
    /** Receives the arguments of {@link Audio#play(Sound, float, float, float)}, within their ranges. */
    interface Effects {
        /** Starts an effect. */
        void start(Sound sound, float volume, float pan, float pitch);
    }

    /** Returns the device, if the run has one. */
    Optional<AudioDevice> device();

    /** Hands over the effects of this frame. Those that nobody takes are dropped at its end. */
    void takeEffects(Effects effects);

    /** Returns the music that should be playing. */
    Optional<Music> music();

    /** Returns a number that changes whenever the music should start anew, or stop. */
    int musicChanges();

    /** Returns a group's volume, times that of {@link Audio#MASTER}. */
    float volume(String group);
}
