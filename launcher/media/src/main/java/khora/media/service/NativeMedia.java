package khora.media.service;

import java.io.IOException;
import java.util.function.Supplier;
import khora.api.audio.SampleStream;
import khora.api.audio.SoundDecoder;
import khora.api.media.MediaLog;
import khora.api.render.Typesetter;
import khora.media.sound.SoundFiles;
import khora.media.text.CachingTypesetter;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;

/** Implements the services. A native library is loaded when the first file needs it. */
public final class NativeMedia implements SoundDecoder, Typesetter.Factory, MediaLog {
    private static final Logger LOG = LoggerFactory.getLogger(NativeMedia.class);

    @Override
    public Supplier<SampleStream> open(byte[] file) throws IOException {
        try {
            return SoundFiles.open(file);
        } catch (LinkageError e) {
            throw new IOException("its decoder did not load: " + e.getMessage(), e);
        }
    }

    @Override
    public Typesetter newTypesetter() throws IOException {
        try {
            return new CachingTypesetter();
        } catch (LinkageError e) {
            throw new IOException("FreeType or HarfBuzz did not load: " + e.getMessage(), e);
        }
    }

    @Override
    public void warn(String message) {
        LOG.warn("{}", message);
    }
}
