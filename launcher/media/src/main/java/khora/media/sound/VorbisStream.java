package khora.media.sound;

import static org.lwjgl.stb.STBVorbis.stb_vorbis_close;
import static org.lwjgl.stb.STBVorbis.stb_vorbis_get_info;
import static org.lwjgl.stb.STBVorbis.stb_vorbis_get_samples_short_interleaved;
import static org.lwjgl.stb.STBVorbis.stb_vorbis_open_memory;
import static org.lwjgl.stb.STBVorbis.stb_vorbis_seek_start;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.lang.ref.Reference;
import java.nio.ByteBuffer;
import java.nio.ShortBuffer;
import java.util.function.Supplier;
import khora.api.audio.SampleStream;
import org.lwjgl.BufferUtils;
import org.lwjgl.stb.STBVorbisInfo;
import org.lwjgl.system.MemoryUtil;

/** An Ogg Vorbis file in memory, which stb_vorbis decodes as it is read. */
final class VorbisStream implements SampleStream {
    /** The decoder reads it by its address, so this keeps it from being collected. */
    private final ByteBuffer file;

    private final ShortBuffer decoded = BufferUtils.createShortBuffer(1 << 14);
    private final int sampleRate;
    private final int channels;
    private long decoder;

    private VorbisStream(ByteBuffer file) throws IOException {
        this.file = file;
        decoder = stb_vorbis_open_memory(file, new int[1], null);
        if (decoder == MemoryUtil.NULL) {
            throw new IOException("it is an Ogg file without Vorbis in it, as Opus and FLAC are. Encode it as Vorbis");
        }
        try (STBVorbisInfo info = STBVorbisInfo.malloc()) {
            stb_vorbis_get_info(decoder, info);
            sampleRate = info.sample_rate();
            channels = info.channels();
        }
    }

    static Supplier<SampleStream> source(byte[] bytes) throws IOException {
        int length = OggPages.check(bytes);
        ByteBuffer file =
                BufferUtils.createByteBuffer(length).put(bytes, 0, length).flip();
        try (VorbisStream trial = new VorbisStream(file)) {
            SoundFiles.checkFormat(trial.sampleRate, trial.channels);
        }
        return () -> {
            try {
                return new VorbisStream(file);
            } catch (IOException e) {
                throw new UncheckedIOException(e);
            }
        };
    }

    @Override
    public int sampleRate() {
        return sampleRate;
    }

    @Override
    public int channels() {
        return channels;
    }

    @Override
    public int read(short[] samples) {
        decoded.clear().limit(Math.min(samples.length, decoded.capacity()));
        try {
            int frames = stb_vorbis_get_samples_short_interleaved(open(), channels, decoded);
            decoded.get(samples, 0, frames * channels);
            return frames;
        } finally {
            Reference.reachabilityFence(file);
        }
    }

    @Override
    public void rewind() {
        try {
            stb_vorbis_seek_start(open());
        } finally {
            Reference.reachabilityFence(file);
        }
    }

    private long open() {
        if (decoder == MemoryUtil.NULL) {
            throw new IllegalStateException("The stream is closed.");
        }
        return decoder;
    }

    @Override
    public void close() {
        if (decoder != MemoryUtil.NULL) {
            stb_vorbis_close(decoder);
            decoder = MemoryUtil.NULL;
        }
    }
}
