import org.jspecify.annotations.NullMarked;

/**
 * What sound and text need from native libraries: decoders, a typesetter and the sound card. Having it among a program's
 * libraries is what makes {@code Sound.load}, {@code Music.load} and {@code Font.load} work.
 */
@NullMarked
module khora.media {
    requires transitive khora.api;
    requires java.desktop;
    requires org.lwjgl;
    requires org.lwjgl.freetype;
    requires org.lwjgl.harfbuzz;
    requires org.lwjgl.openal;
    requires org.lwjgl.stb;
    requires org.slf4j;

    exports khora.media;

    provides khora.api.audio.SoundDecoder with
            khora.media.service.NativeMedia;
    provides khora.api.media.MediaLog with
            khora.media.service.NativeMedia;
    provides khora.api.render.Typesetter.Factory with
            khora.media.service.NativeMedia;
}
