import org.jspecify.annotations.NullMarked;

/** A desktop window, through GLFW and OpenGL 3.3. */
@NullMarked
module khora.window {
    requires transitive khora.engine;
    requires org.lwjgl;
    requires org.lwjgl.glfw;
    requires org.lwjgl.opengl;

    exports khora.window;
}
