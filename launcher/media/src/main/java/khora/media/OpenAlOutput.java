package khora.media;

import static org.lwjgl.openal.AL10.AL_BUFFERS_PROCESSED;
import static org.lwjgl.openal.AL10.AL_BUFFERS_QUEUED;
import static org.lwjgl.openal.AL10.AL_FORMAT_STEREO16;
import static org.lwjgl.openal.AL10.AL_INITIAL;
import static org.lwjgl.openal.AL10.AL_SOURCE_STATE;
import static org.lwjgl.openal.AL10.AL_STOPPED;
import static org.lwjgl.openal.AL10.alBufferData;
import static org.lwjgl.openal.AL10.alDeleteBuffers;
import static org.lwjgl.openal.AL10.alDeleteSources;
import static org.lwjgl.openal.AL10.alGenBuffers;
import static org.lwjgl.openal.AL10.alGenSources;
import static org.lwjgl.openal.AL10.alGetSourcei;
import static org.lwjgl.openal.AL10.alSourcePlay;
import static org.lwjgl.openal.AL10.alSourceQueueBuffers;
import static org.lwjgl.openal.AL10.alSourceRewind;
import static org.lwjgl.openal.AL10.alSourceStop;
import static org.lwjgl.openal.AL10.alSourceUnqueueBuffers;
import static org.lwjgl.openal.AL10.alSourcei;
import static org.lwjgl.openal.ALC10.ALC_FALSE;
import static org.lwjgl.openal.ALC10.ALC_FREQUENCY;
import static org.lwjgl.openal.ALC10.alcCloseDevice;
import static org.lwjgl.openal.ALC10.alcCreateContext;
import static org.lwjgl.openal.ALC10.alcDestroyContext;
import static org.lwjgl.openal.ALC10.alcGetInteger;
import static org.lwjgl.openal.ALC10.alcMakeContextCurrent;
import static org.lwjgl.openal.ALC10.alcOpenDevice;

import java.io.IOException;
import java.nio.ByteBuffer;
import khora.api.audio.AudioDevice;
import org.lwjgl.openal.AL;
import org.lwjgl.openal.ALC;
import org.lwjgl.openal.ALCCapabilities;
import org.lwjgl.openal.EXTDisconnect;
import org.lwjgl.openal.SOFTDirectChannels;
import org.lwjgl.openal.SOFTDirectChannelsRemix;
import org.lwjgl.openal.SOFTHRTF;
import org.lwjgl.system.MemoryUtil;

/** The default device, through OpenAL Soft: one source with a short queue of buffers. */
final class OpenAlOutput implements SoundCard.Output {
    private static final int BUFFERS = 4;

    private final long device;
    private final long context;
    private final int source;
    private int buffers;

    OpenAlOutput() throws IOException {
        try {
            AlsaMessages.silence();
            device = alcOpenDevice((ByteBuffer) null);
        } catch (LinkageError | IllegalStateException e) {
            throw new IOException("OpenAL did not load: " + e.getMessage(), e);
        }
        if (device == MemoryUtil.NULL) {
            throw new IOException("OpenAL finds none");
        }
        ALCCapabilities capabilities = ALC.createCapabilities(device);
        // The sound is already mixed, so OpenAL is not to place it for headphones.
        context = alcCreateContext(
                device, new int[] {ALC_FREQUENCY, AudioDevice.SAMPLE_RATE, SOFTHRTF.ALC_HRTF_SOFT, ALC_FALSE, 0});
        if (context == MemoryUtil.NULL || !alcMakeContextCurrent(context)) {
            alcCloseDevice(device);
            throw new IOException("OpenAL cannot use it");
        }
        AL.createCapabilities(capabilities);
        source = alGenSources();
        alSourcei(source, SOFTDirectChannels.AL_DIRECT_CHANNELS_SOFT, SOFTDirectChannelsRemix.AL_REMIX_UNMATCHED_SOFT);
    }

    @Override
    public boolean isConnected() {
        return alcGetInteger(device, EXTDisconnect.ALC_CONNECTED) != ALC_FALSE;
    }

    @Override
    public boolean isHungry() {
        return buffers < BUFFERS || alGetSourcei(source, AL_BUFFERS_PROCESSED) > 0;
    }

    @Override
    public void play(short[] piece) {
        int buffer = buffers < BUFFERS ? alGenBuffers() : alSourceUnqueueBuffers(source);
        buffers = Math.min(BUFFERS, buffers + 1);
        alBufferData(buffer, AL_FORMAT_STEREO16, piece, AudioDevice.SAMPLE_RATE);
        alSourceQueueBuffers(source, buffer);
        if (alGetSourcei(source, AL_SOURCE_STATE) == AL_STOPPED) {
            // It has run dry. Starting it would play the old buffers again, so they are taken out first.
            while (alGetSourcei(source, AL_BUFFERS_QUEUED) > 0) {
                alDeleteBuffers(alSourceUnqueueBuffers(source));
            }
            alSourceRewind(source);
            buffers = 0;
        } else if (buffers == BUFFERS && alGetSourcei(source, AL_SOURCE_STATE) == AL_INITIAL) {
            alSourcePlay(source);
        }
    }

    @Override
    public void close() {
        alSourceStop(source);
        while (alGetSourcei(source, AL_BUFFERS_PROCESSED) > 0) {
            alDeleteBuffers(alSourceUnqueueBuffers(source));
        }
        alDeleteSources(source);
        alcMakeContextCurrent(MemoryUtil.NULL);
        alcDestroyContext(context);
        alcCloseDevice(device);
    }
}
