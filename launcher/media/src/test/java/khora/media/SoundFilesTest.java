package khora.media;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.charset.StandardCharsets;
import java.util.Arrays;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import javax.sound.sampled.AudioFileFormat;
import javax.sound.sampled.AudioFormat;
import javax.sound.sampled.AudioInputStream;
import javax.sound.sampled.AudioSystem;
import khora.api.audio.Music;
import khora.api.audio.SampleStream;
import khora.api.audio.Sound;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;

class SoundFilesTest {
    private static final int RATE = 8000;

    /** Returns a WAV file of half the full level. */
    private static byte[] wav(AudioFormat format, int frames) throws IOException {
        AudioFormat plain = new AudioFormat(RATE, 16, format.getChannels(), true, true);
        byte[] pcm = new byte[frames * plain.getFrameSize()];
        IntStream.range(0, pcm.length / 2).forEach(i -> pcm[2 * i] = 0x40);
        ByteArrayOutputStream file = new ByteArrayOutputStream();
        AudioSystem.write(
                AudioSystem.getAudioInputStream(
                        format, new AudioInputStream(new ByteArrayInputStream(pcm), plain, frames)),
                AudioFileFormat.Type.WAVE,
                file);
        return file.toByteArray();
    }

    private static AudioFormat pcm(int bits, int channels) {
        return new AudioFormat(RATE, bits, channels, bits > 8, false);
    }

    static Stream<AudioFormat> formats() {
        return Stream.of(
                pcm(8, 1),
                pcm(16, 2),
                pcm(24, 1),
                pcm(32, 2),
                new AudioFormat(AudioFormat.Encoding.PCM_FLOAT, RATE, 32, 1, 4, RATE, false));
    }

    @ParameterizedTest
    @MethodSource("formats")
    void everyUsualKindOfWavHasItsSamples(AudioFormat format) throws IOException {
        Sound sound = Sound.load(Assets.class, Assets.put("a.wav", wav(format, 100)));

        assertThat(sound.problem()).isEmpty();
        assertThat(List.of(sound.frames(), sound.channels(), sound.sampleRate()))
                .containsExactly(100, format.getChannels(), RATE);
        assertThat((int) sound.sample(99, 1)).isCloseTo(0x4000, within(0x100));
    }

    @Test
    void vorbisIsStreamedToItsExactLengthAndRewindsToTheSameSamples() throws IOException {
        try (SampleStream stream = Music.load(Assets.class, Assets.put("a.ogg", Assets.ofPlatformer("sound/title.ogg")))
                .open()
                .orElseThrow()) {
            short[] first = new short[1000];
            short[] later = new short[1000];
            int frames = stream.read(first);
            for (int count; (count = stream.read(later)) > 0; ) {
                frames += count;
            }
            stream.rewind();
            stream.read(later);

            assertThat(frames).isEqualTo((int) (12.8 * 22_050));
            assertThat(later).isEqualTo(first).isNotEqualTo(new short[1000]);
        }
    }

    static Stream<Arguments> badFiles() throws IOException {
        byte[] ogg = Assets.ofPlatformer("sound/door.ogg");
        byte[] flipped = ogg.clone();
        flipped[ogg.length / 2] ^= 1;
        byte[] adpcm = wav(pcm(16, 1), 100);
        adpcm[20] = 2;
        byte[] unfinished = wav(pcm(16, 1), 2000);
        Arrays.fill(unfinished, 40, 44, (byte) 0);
        return Stream.of(
                Arguments.of(new byte[0], "it is empty"),
                Arguments.of("ID3 and an MP3".getBytes(StandardCharsets.US_ASCII), "neither WAV nor Ogg Vorbis"),
                Arguments.of(flipped, "damaged near byte"),
                Arguments.of(Arrays.copyOf(ogg, ogg.length - 9), "cut short"),
                Arguments.of(Arrays.copyOf(ogg, 10), "cut short"),
                Arguments.of(Arrays.copyOf(wav(pcm(16, 1), 100), 100), "cut short"),
                Arguments.of(
                        ByteBuffer.allocate(2 * ogg.length).put(ogg).put(ogg).array(), "several streams"),
                Arguments.of(unfinished, "never finished"),
                Arguments.of(adpcm, "compressed kind of WAV"),
                Arguments.of(wav(pcm(16, 6), 10), "6 channels"),
                Arguments.of(wav(pcm(8, 1), 61 * RATE), "longer than the limit of 60 seconds"));
    }

    @ParameterizedTest(name = "{1}")
    @MethodSource("badFiles")
    void aBadFileIsNamedAndSilent(byte[] file, String cause) throws IOException {
        Sound sound = Sound.load(Assets.class, Assets.put("bad.snd", file));

        assertThat(sound.frames()).isZero();
        assertThat(sound.problem().orElseThrow()).contains("bad.snd", cause);
    }

    @Test
    void aMissingFileSaysWhereItBelongs() {
        Music music = Music.load(Assets.class, "none.ogg");

        assertThat(music.once()).isSameAs(music.once());
        assertThat(music.open()).isEmpty();
        assertThat(music.problem().orElseThrow()).contains("none.ogg", "src/main/resources/khora/media");
    }
}
