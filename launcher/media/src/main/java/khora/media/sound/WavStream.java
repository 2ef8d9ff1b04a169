package khora.media.sound;

import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.ShortBuffer;
import java.util.function.Supplier;
import javax.sound.sampled.AudioFormat;
import javax.sound.sampled.AudioInputStream;
import javax.sound.sampled.AudioSystem;
import javax.sound.sampled.UnsupportedAudioFileException;
import khora.api.audio.SampleStream;

/** A WAV file, which the JDK has converted to 16 bits. */
record WavStream(int sampleRate, int channels, ShortBuffer samples) implements SampleStream {
    /** A program that writes to a pipe cannot know the length, and states one of at least this many frames. */
    private static final long UNKNOWN_FROM = 1 << 27;

    /** A file without samples has no more than this in headers and tags. */
    private static final int LONGEST_EMPTY = 1024;

    static Supplier<SampleStream> source(byte[] file) throws IOException {
        try (AudioInputStream in = AudioSystem.getAudioInputStream(new ByteArrayInputStream(file))) {
            int rate = Math.round(in.getFormat().getSampleRate());
            int channels = in.getFormat().getChannels();
            SoundFiles.checkFormat(rate, channels);
            long stated = in.getFrameLength();
            byte[] pcm = AudioSystem.getAudioInputStream(new AudioFormat(rate, Short.SIZE, channels, true, false), in)
                    .readAllBytes();
            if (pcm.length / Short.BYTES / channels < stated && stated < UNKNOWN_FROM) {
                throw new IOException("it is cut short");
            }
            if (stated == 0 && file.length > LONGEST_EMPTY) {
                throw new IOException(
                        "it states a length of 0, as a recording does that was never finished. Save it again");
            }
            ShortBuffer samples =
                    ByteBuffer.wrap(pcm).order(ByteOrder.LITTLE_ENDIAN).asShortBuffer();
            return () -> new WavStream(rate, channels, samples.duplicate());
        } catch (UnsupportedAudioFileException | RuntimeException e) {
            throw new IOException("it is damaged, or is a compressed kind of WAV. Save it as PCM", e);
        }
    }

    @Override
    public int read(short[] into) {
        int frames = Math.min(into.length, samples.remaining()) / channels;
        samples.get(into, 0, frames * channels);
        return frames;
    }

    @Override
    public void rewind() {
        samples.rewind();
    }

    @Override
    public void close() {}
}
