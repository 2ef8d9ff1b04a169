package khora.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.ByteArrayInputStream;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Consumer;
import java.util.function.ObjLongConsumer;
import java.util.stream.IntStream;
import javax.sound.sampled.AudioFileFormat;
import javax.sound.sampled.AudioFormat;
import javax.sound.sampled.AudioInputStream;
import javax.sound.sampled.AudioSystem;
import khora.api.audio.Audio;
import khora.api.audio.AudioDevice;
import khora.api.audio.Music;
import khora.api.audio.Sound;
import khora.api.ecs.Snapshot;
import khora.api.game.Game;
import khora.api.game.GameContext;
import khora.api.schedule.Phase;
import khora.api.schedule.Resimulator;
import khora.engine.Engine;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** The stock audio agent, in Felix, judged by the samples that it mixes. */
class AudioIT {
    private static final int RATE = AudioDevice.SAMPLE_RATE;
    private static final int PER_STEP = RATE / 60;

    @TempDir
    Path folder;

    private short[] samples;
    private Consumer<GameContext> moreSetUp = _ -> {};

    private static Sound steady(int level, int frames) {
        short[] samples = new short[frames];
        Arrays.fill(samples, (short) level);
        return Sound.of(RATE, 1, samples);
    }

    /** Runs steps, in each of which a script gets the audio and the step's number. */
    private void mix(int steps, ObjLongConsumer<Audio> script) throws Exception {
        Path bundles = Files.createTempDirectory(folder, "bundles");
        Files.copy(Checkout.BUNDLES.resolve("khora.audio.jar"), bundles.resolve("audio.jar"));
        Path wav = folder.resolve("out.wav");
        Game game = new Game() {
            @Override
            public void setUp(GameContext context) {
                context.schedule().system("play").runOnce((_, scope) -> script.accept(context.audio(), scope.step()));
                moreSetUp.accept(context);
            }

            @Override
            public void populate(GameContext context) {}
        };
        try (Engine engine = Engine.builder()
                .game(game)
                .stockBundles(bundles)
                .set("agents.audio.mode.manual=voices-8")
                .audioOut(wav)
                .start()) {
            IntStream.range(0, steps).forEach(_ -> engine.step());
            assertThat(engine.hasGameFailed()).isFalse();
        }
        try (AudioInputStream in = AudioSystem.getAudioInputStream(wav.toFile())) {
            samples = new short[(int) in.getFrameLength() * 2];
            ByteBuffer.wrap(in.readAllBytes())
                    .order(ByteOrder.LITTLE_ENDIAN)
                    .asShortBuffer()
                    .get(samples);
        }
        assertThat(samples).hasSize(2 * steps * PER_STEP);
    }

    private int left(int frame) {
        return samples[2 * frame];
    }

    private int right(int frame) {
        return samples[2 * frame + 1];
    }

    @Test
    void anEffectBeginsWithItsStepAndLastsAsItsPitchSays() throws Exception {
        mix(70, (audio, step) -> {
            if (step == 63) {
                audio.play(steady(1000, 2000), 1, 0, 2);
            }
        });

        assertThat(IntStream.range(0, 70 * PER_STEP).filter(frame -> left(frame) != 0))
                .containsExactlyElementsOf(IntStream.range(63 * PER_STEP, 63 * PER_STEP + 1000)
                        .boxed()
                        .toList());
    }

    @Test
    void aStepThatIsRolledBackIsNotHeardTwice() throws Exception {
        List<Snapshot> snapshots = new ArrayList<>();
        moreSetUp = context -> {
            Resimulator resimulator = context.schedule().resimulator();
            context.schedule().system("roll back").in(Phase.INPUT).runExclusive((_, world) -> {
                snapshots.add(world.snapshot());
                resimulator.runFrom(snapshots.getFirst());
            });
        };
        AtomicInteger plays = new AtomicInteger();

        mix(4, (audio, step) -> {
            if (step == 0) {
                plays.incrementAndGet();
                audio.play(steady(1000, 100), 1, -1, 1);
            }
        });

        assertThat(plays).hasValue(4);
        assertThat(IntStream.range(0, 4 * PER_STEP).map(this::left).sum()).isEqualTo(100 * 1000);
    }

    @ParameterizedTest
    @CsvSource({"-1, 10000, 0", "0, 7071, 7071", "0.5, 3827, 9239", "7, 0, 10000"})
    void panKeepsThePower(float pan, int left, int right) throws Exception {
        mix(1, (audio, _) -> audio.play(steady(20_000, 100), 0.5f, pan, 1));

        assertThat(List.of(left(50), right(50))).containsExactly(left, right);
    }

    @Test
    void aGroupsVolumeChangesWhatIsPlaying() throws Exception {
        mix(2, (audio, step) -> {
            if (step == 0) {
                audio.play(steady(8000, RATE).inGroup("voices"), 1, -1, 1);
                audio.play(steady(8000, RATE), 1, 1, 1);
            } else {
                audio.setVolume("voices", 0.5f);
                audio.setVolume(Audio.MASTER, 0.5f);
            }
        });

        assertThat(List.of(left(500), right(500), left(1500), right(1500))).containsExactly(8000, 8000, 2000, 4000);
    }

    @Test
    void pastTheLimitTheMostAudibleAreHeardAndTheOthersComeBack() throws Exception {
        mix(3, (audio, step) -> {
            for (int i = 0; step == 0 && i < 8; i++) {
                audio.play(steady(100, RATE), 1, 1, 1);
                audio.play(steady(1000, PER_STEP), 1, -1, 1);
            }
        });

        assertThat(List.of(left(400), right(400), left(2000), right(2000))).containsExactly(8000, 0, 0, 800);
    }

    /** The file is 0.1 seconds of a 100 Hz sine at 22,050 Hz, so its loop is an unbroken sine. */
    @Test
    void musicLoopsWithoutAGap() throws Exception {
        ByteBuffer pcm = ByteBuffer.allocate(2 * 2205);
        IntStream.range(0, 2205)
                .forEach(i -> pcm.putShort((short) Math.round(10_000 * Math.sin(2 * Math.PI * 100 * i / 22_050))));
        AudioSystem.write(
                new AudioInputStream(
                        new ByteArrayInputStream(pcm.array()), new AudioFormat(22_050, 16, 1, true, true), 2205),
                AudioFileFormat.Type.WAVE,
                Checkout.ROOT
                        .resolve("launcher/cli/target/test-classes/sine.wav")
                        .toFile());
        Music music = Music.load(AudioIT.class, "/sine.wav");

        mix(60, (audio, _) -> audio.playMusic(music));

        assertThat(IntStream.range(0, RATE)
                        .mapToDouble(i -> Math.abs(left(i) - 10_000 * Math.sin(2 * Math.PI * 100 * i / RATE)))
                        .max()
                        .orElseThrow())
                .isLessThan(3);

        mix(60, (audio, step) -> {
            if (step < 30) {
                audio.playMusic(music);
            } else {
                audio.stopMusic();
            }
        });

        assertThat(IntStream.range(0, RATE / 4)
                        .map(i -> Math.abs(left(i)))
                        .max()
                        .orElseThrow())
                .isGreaterThan(9000);
        assertThat(IntStream.range(RATE * 3 / 4, RATE).map(this::left))
                .as("once it is stopped")
                .containsOnly(0);
    }

    @Test
    @Tag("slow")
    void theSwarmIsHeardAndKeepsItsHash() throws Exception {
        String run = "run --headless --unpaced --frames 200 --entities 3000";

        assertThat(KhoraProcess.report(folder, run + " --audio-out a.wav").get("stateHash"))
                .isEqualTo(KhoraProcess.report(folder, run + " --set audio.enabled=false")
                        .get("stateHash"));
        byte[] wav = Files.readAllBytes(folder.resolve("a.wav"));
        assertThat(wav).hasSize(44 + 200 * PER_STEP * 4);
        assertThat(IntStream.range(0, wav.length).filter(i -> wav[i] != 0).count())
                .isGreaterThan(50_000);
    }

    @Test
    @Tag("slow")
    void withoutADeviceItQuotesNoTimeThatTheDccCouldTrade() throws Exception {
        var _ = KhoraProcess.report(folder, "run --headless --frames 60 --entities 3000 --capture a.toml");

        assertThat(folder.resolve("a.toml")).content().contains("name = \"voices-64\"\nquote_ms = 0\n");
    }
}
