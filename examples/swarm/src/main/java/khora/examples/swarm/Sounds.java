package khora.examples.swarm;

import khora.api.audio.Audio;
import khora.api.audio.Sound;
import khora.api.ecs.Scope;
import khora.api.schedule.Phase;
import khora.api.schedule.Schedule;
import khora.examples.swarm.Data.Hero;

/** Plays a pop for the enemies that die and a pulse under the fight. Both are synthesised, so the jar has no sound file. */
final class Sounds {
    private static final int RATE = 16_000;

    /** Hundreds can die in a frame. More pops than this would be one noise. */
    private static final int POPS_PER_FRAME = 3;

    /** At this distance from the hero a pop is at half its volume, and wholly on one side. */
    private static final float EARSHOT = 250;

    private static final int STEPS_PER_BEAT = 30;

    private static final Sound POP = sweep(700, 180, 0.09, 0.12);
    private static final Sound BEAT = sweep(110, 45, 0.25, 0.35).inGroup(Audio.MUSIC);

    private final Audio audio;
    private final RecentDeaths deaths;
    private long heardDeaths;
    private long heardBeat;

    Sounds(Audio audio, RecentDeaths deaths) {
        this.audio = audio;
        this.deaths = deaths;
    }

    /** Returns a tone that glides between two frequencies as it fades. */
    private static Sound sweep(double fromHertz, double toHertz, double seconds, double peak) {
        short[] samples = new short[(int) (seconds * RATE)];
        double phase = 0;
        for (int i = 0; i < samples.length; i++) {
            double done = (double) i / samples.length;
            phase += 2 * Math.PI * (fromHertz + (toHertz - fromHertz) * done) / RATE;
            samples[i] = (short) (Math.sin(phase) * (1 - done) * (1 - done) * peak * Short.MAX_VALUE);
        }
        return Sound.of(RATE, 1, samples);
    }

    void schedule(Schedule schedule) {
        GameControls.whilePlaying(schedule, "sounds")
                .in(Phase.UPDATE)
                .uses(deaths)
                .mayRead(Hero.class)
                .runOnce((_, scope) -> play(scope));
    }

    private void play(Scope scope) {
        HeroColumn hero = scope.readSingleton(HeroColumn.TYPE);
        for (long death = Math.max(heardDeaths, deaths.count() - POPS_PER_FRAME); death < deaths.count(); death++) {
            float aside = (deaths.x(death) - hero.x(0)) / EARSHOT;
            float ahead = (deaths.y(death) - hero.y(0)) / EARSHOT;
            audio.play(POP, 1 / (1 + aside * aside + ahead * ahead), aside, 1 + 0.4f * HashRandom.triangular(death, 0));
        }
        heardDeaths = deaths.count();
        if (scope.step() / STEPS_PER_BEAT != heardBeat) {
            heardBeat = scope.step() / STEPS_PER_BEAT;
            audio.play(BEAT);
        }
    }
}
