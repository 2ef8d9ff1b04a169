package khora.media.sound;

import java.io.IOException;
import java.nio.charset.StandardCharsets;
import java.util.function.Supplier;
import khora.api.audio.SampleStream;

/** Tells a sound file's format from its first bytes, and checks what the formats have in common. */
public final class SoundFiles {
    private static final int MIN_RATE = 1000;
    private static final int MAX_RATE = 384_000;

    private SoundFiles() {}

    public static Supplier<SampleStream> open(byte[] file) throws IOException {
        String start = new String(file, 0, Math.min(file.length, 12), StandardCharsets.ISO_8859_1);
        if (start.startsWith("OggS")) {
            return VorbisStream.source(file);
        }
        if (start.startsWith("RIFF") && start.endsWith("WAVE")) {
            return WavStream.source(file);
        }
        throw new IOException(
                file.length == 0 ? "it is empty" : "it is neither WAV nor Ogg Vorbis. Convert it to one of those");
    }

    static void checkFormat(int sampleRate, int channels) throws IOException {
        if (channels < 1 || channels > 2) {
            throw new IOException("it has " + channels + " channels. Mix it down to mono or stereo");
        }
        if (sampleRate < MIN_RATE || sampleRate > MAX_RATE) {
            throw new IOException("its rate of " + sampleRate + " Hz is not from " + MIN_RATE + " to " + MAX_RATE);
        }
    }
}
