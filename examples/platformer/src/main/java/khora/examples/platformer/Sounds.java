package khora.examples.platformer;

import khora.api.audio.Audio;
import khora.api.audio.Music;
import khora.api.audio.Sound;
import khora.api.ecs.Scope;
import khora.api.game.Input;
import khora.api.schedule.Phase;
import khora.api.schedule.Schedule;
import khora.examples.platformer.Data.Focus;
import khora.examples.platformer.Data.Options;

/** The effects and the music. */
final class Sounds {
    static final int MAX_VOLUME = 4;

    final Sound jump = load("jump.wav");
    final Sound firefly = load("firefly.wav");
    final Sound stomp = load("stomp.wav");
    final Sound hurt = load("hurt.wav");
    final Sound lamp = load("lamp.wav");
    final Sound door = load("door.ogg");
    final Sound blip = load("blip.wav");

    private final Music title = Music.load(Sounds.class, "sound/title.ogg");
    private final Music hill = Music.load(Sounds.class, "sound/hill.ogg");
    private final Music fanfare = Music.load(Sounds.class, "sound/door.ogg").once();
    private final Audio audio;

    Sounds(Audio audio) {
        this.audio = audio;
    }

    private static Sound load(String name) {
        return Sound.load(Sounds.class, "sound/" + name);
    }

    /** The music follows from the state in every frame, so it is right after a load too. */
    void schedule(Schedule schedule, Input input) {
        schedule.system("music").in(Phase.UPDATE).mayRead(Options.class).runOnce((_, scope) -> {
            Options options = scope.singleton(Options.class);
            String mode = schedule.mode();
            if (options.music() == 0) {
                audio.stopMusic();
            } else {
                audio.playMusic(mode.equals(Platformer.TITLE) ? title : mode.equals(Platformer.WON) ? fanfare : hill);
            }
            audio.setVolume(Audio.MASTER, input.hasFocus() ? 1 : 0);
            audio.setVolume(Audio.MUSIC, (mode.equals(Platformer.PAUSED) ? 0.4f : 1) * options.music() / MAX_VOLUME);
            audio.setVolume(Audio.EFFECTS, (float) options.effects() / MAX_VOLUME);
        });
    }

    void play(Sound sound) {
        audio.play(sound);
    }

    /** Plays an effect from where it is on the screen. The scope must be able to read the {@link Focus}. */
    void play(Sound sound, Scope scope, float x, float pitch) {
        audio.play(sound, 1, (x - scope.singleton(Focus.class).x()) / Platformer.WIDTH, pitch);
    }
}
