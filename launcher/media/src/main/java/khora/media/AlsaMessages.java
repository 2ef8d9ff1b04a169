package khora.media;

import java.lang.foreign.Arena;
import java.lang.foreign.FunctionDescriptor;
import java.lang.foreign.Linker;
import java.lang.foreign.SymbolLookup;
import java.lang.foreign.ValueLayout;

/** On a Linux without a sound card, ALSA prints a dozen lines to standard error at every attempt to open one. This stops that. */
final class AlsaMessages {
    private AlsaMessages() {}

    /** The handler must be a C function that does nothing with its arguments, and {@code getpid} is one. */
    @SuppressWarnings("restricted") // The launcher enables native access for this module.
    static void silence() {
        Linker linker = Linker.nativeLinker();
        try {
            SymbolLookup alsa = SymbolLookup.libraryLookup("libasound.so.2", Arena.global());
            linker.downcallHandle(
                            alsa.findOrThrow("snd_lib_error_set_handler"),
                            FunctionDescriptor.ofVoid(ValueLayout.ADDRESS))
                    .invokeExact(linker.defaultLookup().findOrThrow("getpid"));
        } catch (Throwable _) {
            // There is no ALSA, and so nothing to silence.
        }
    }
}
