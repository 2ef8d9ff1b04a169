package khora.window;

import static org.lwjgl.opengl.GL33C.GL_ARRAY_BUFFER;
import static org.lwjgl.opengl.GL33C.GL_BGRA;
import static org.lwjgl.opengl.GL33C.GL_BLEND;
import static org.lwjgl.opengl.GL33C.GL_COLOR_BUFFER_BIT;
import static org.lwjgl.opengl.GL33C.GL_FALSE;
import static org.lwjgl.opengl.GL33C.GL_FLOAT;
import static org.lwjgl.opengl.GL33C.GL_FRAGMENT_SHADER;
import static org.lwjgl.opengl.GL33C.GL_LINK_STATUS;
import static org.lwjgl.opengl.GL33C.GL_ONE;
import static org.lwjgl.opengl.GL33C.GL_ONE_MINUS_SRC_ALPHA;
import static org.lwjgl.opengl.GL33C.GL_RENDERER;
import static org.lwjgl.opengl.GL33C.GL_SCISSOR_TEST;
import static org.lwjgl.opengl.GL33C.GL_SRC_ALPHA;
import static org.lwjgl.opengl.GL33C.GL_STREAM_DRAW;
import static org.lwjgl.opengl.GL33C.GL_TEXTURE_2D;
import static org.lwjgl.opengl.GL33C.GL_TRIANGLE_STRIP;
import static org.lwjgl.opengl.GL33C.GL_UNSIGNED_BYTE;
import static org.lwjgl.opengl.GL33C.GL_VERTEX_SHADER;
import static org.lwjgl.opengl.GL33C.glAttachShader;
import static org.lwjgl.opengl.GL33C.glBindBuffer;
import static org.lwjgl.opengl.GL33C.glBindTexture;
import static org.lwjgl.opengl.GL33C.glBindVertexArray;
import static org.lwjgl.opengl.GL33C.glBlendFunc;
import static org.lwjgl.opengl.GL33C.glBufferData;
import static org.lwjgl.opengl.GL33C.glClear;
import static org.lwjgl.opengl.GL33C.glClearColor;
import static org.lwjgl.opengl.GL33C.glCompileShader;
import static org.lwjgl.opengl.GL33C.glCreateProgram;
import static org.lwjgl.opengl.GL33C.glCreateShader;
import static org.lwjgl.opengl.GL33C.glDisable;
import static org.lwjgl.opengl.GL33C.glDrawArraysInstanced;
import static org.lwjgl.opengl.GL33C.glEnable;
import static org.lwjgl.opengl.GL33C.glEnableVertexAttribArray;
import static org.lwjgl.opengl.GL33C.glFinish;
import static org.lwjgl.opengl.GL33C.glGenBuffers;
import static org.lwjgl.opengl.GL33C.glGenVertexArrays;
import static org.lwjgl.opengl.GL33C.glGetProgramInfoLog;
import static org.lwjgl.opengl.GL33C.glGetProgrami;
import static org.lwjgl.opengl.GL33C.glGetString;
import static org.lwjgl.opengl.GL33C.glGetUniformLocation;
import static org.lwjgl.opengl.GL33C.glLinkProgram;
import static org.lwjgl.opengl.GL33C.glScissor;
import static org.lwjgl.opengl.GL33C.glShaderSource;
import static org.lwjgl.opengl.GL33C.glUniform1i;
import static org.lwjgl.opengl.GL33C.glUniform2f;
import static org.lwjgl.opengl.GL33C.glUseProgram;
import static org.lwjgl.opengl.GL33C.glVertexAttribDivisor;
import static org.lwjgl.opengl.GL33C.glVertexAttribPointer;

import java.nio.FloatBuffer;
import java.nio.IntBuffer;
import java.util.regex.Pattern;
import khora.api.render.Blend;
import khora.api.render.Filter;
import khora.api.render.QuadDevice;
import khora.api.render.Sprite;
import khora.api.render.Surface;
import org.lwjgl.BufferUtils;

/**
 * Draws consecutive quads that share a texture with one instanced call, each quad being a triangle strip of four corners. Use it on the
 * OpenGL context's thread.
 */
final class InstancedQuadRenderer implements QuadDevice {
    private static final Pattern SOFTWARE = Pattern.compile("(?i)llvmpipe|softpipe|swiftshader|software|basic render");

    private static final String VERTEX = """
            #version 330 core
            layout(location = 0) in vec2 centre;
            layout(location = 1) in vec4 axes;
            layout(location = 2) in vec4 region;
            layout(location = 3) in vec4 tint;
            uniform vec2 screen;
            out vec2 texel;
            flat out vec4 bounds;
            flat out vec4 colour;
            void main() {
                vec2 corner = vec2(gl_VertexID & 1, gl_VertexID >> 1);
                vec2 point = centre + (2.0 * corner.x - 1.0) * axes.xy + (2.0 * corner.y - 1.0) * axes.zw;
                gl_Position = vec4(2.0 * point / screen - 1.0, 0.0, 1.0);
                texel = region.xy + corner * region.zw;
                bounds = vec4(region.xy, region.xy + region.zw - 1.0);
                colour = tint;
            }""";

    private static final String FRAGMENT = """
            #version 330 core
            uniform sampler2D sheet;
            uniform bool smoothed;
            in vec2 texel;
            flat in vec4 bounds;
            flat in vec4 colour;
            out vec4 result;
            vec4 fetch(vec2 at) {
                return texelFetch(sheet, ivec2(clamp(at, bounds.xy, bounds.zw)), 0);
            }
            vec4 weighted(vec2 at) {
                vec4 found = fetch(at);
                return vec4(found.rgb * found.a, found.a);
            }
            void main() {
                if (smoothed) {
                    vec2 first = floor(texel - 0.5);
                    vec2 share = texel - 0.5 - first;
                    vec4 sum = mix(
                        mix(weighted(first), weighted(first + vec2(1, 0)), share.x),
                        mix(weighted(first + vec2(0, 1)), weighted(first + vec2(1, 1)), share.x),
                        share.y);
                    result = vec4(sum.rgb / max(sum.a, 1e-6), sum.a) * colour;
                } else {
                    // The bias settles a pixel that falls between two texels, as the CPU renderer does.
                    result = fetch(texel + 1.0 / 512.0) * colour;
                }
            }""";

    /** Where a quad's floats have the left edge of its region, and after that the top. */
    private static final int REGION = 6;

    private final boolean accelerated =
            !SOFTWARE.matcher(String.valueOf(glGetString(GL_RENDERER))).find();
    private final FloatBuffer shapes = BufferUtils.createFloatBuffer(MAX_QUADS * FLOATS_PER_QUAD);
    private final IntBuffer colours = BufferUtils.createIntBuffer(MAX_QUADS);
    private final int shapeBuffer = glGenBuffers();
    private final int colourBuffer = glGenBuffers();
    private final TextureCache textures = new TextureCache();
    private final GpuTimer timer = new GpuTimer();
    private final RenderTarget target;
    private final Surface surface;
    private final int screen;
    private final int smoothed;

    /** The texture of the quads that wait in the buffers. */
    private int waitingTexture;

    private boolean drewFrame;

    InstancedQuadRenderer(RenderTarget target, Surface surface) {
        this.target = target;
        this.surface = surface;
        int program = glCreateProgram();
        attach(program, GL_VERTEX_SHADER, VERTEX);
        attach(program, GL_FRAGMENT_SHADER, FRAGMENT);
        glLinkProgram(program);
        if (glGetProgrami(program, GL_LINK_STATUS) == GL_FALSE) {
            throw new IllegalStateException("OpenGL refused the shaders: " + glGetProgramInfoLog(program));
        }
        glUseProgram(program);
        screen = glGetUniformLocation(program, "screen");
        smoothed = glGetUniformLocation(program, "smoothed");
        describeInstances();
        glEnable(GL_BLEND);
    }

    private static void attach(int program, int stage, String source) {
        int shader = glCreateShader(stage);
        glShaderSource(shader, source);
        glCompileShader(shader);
        glAttachShader(program, shader);
    }

    private void describeInstances() {
        int stride = FLOATS_PER_QUAD * Float.BYTES;
        glBindVertexArray(glGenVertexArrays());
        glBindBuffer(GL_ARRAY_BUFFER, shapeBuffer);
        glVertexAttribPointer(0, 2, GL_FLOAT, false, stride, 0);
        glVertexAttribPointer(1, 4, GL_FLOAT, false, stride, 2L * Float.BYTES);
        glVertexAttribPointer(2, 4, GL_FLOAT, false, stride, 6L * Float.BYTES);
        glBindBuffer(GL_ARRAY_BUFFER, colourBuffer);
        glVertexAttribPointer(3, GL_BGRA, GL_UNSIGNED_BYTE, true, 0, 0);
        for (int attribute = 0; attribute < 4; attribute++) {
            glEnableVertexAttribArray(attribute);
            glVertexAttribDivisor(attribute, 1);
        }
    }

    @Override
    public void begin(int background) {
        textures.beginFrame();
        shapes.clear();
        colours.clear();
        setState(0, 0, surface.width(), surface.height(), Blend.NORMAL, Filter.NEAREST);
        if (accelerated) {
            timer.start();
        }
        target.bindForDrawing();
        glUniform2f(screen, surface.width(), surface.height());
        glClearColor((background >> 16 & 0xFF) / 255f, (background >> 8 & 0xFF) / 255f, (background & 0xFF) / 255f, 1);
        glClear(GL_COLOR_BUFFER_BIT);
    }

    @Override
    public void draw(Sprite texture, float[] quads, int[] tints, int count) {
        if (count < 0 || count > MAX_QUADS) {
            throw new IllegalArgumentException("One call draws 0 to " + MAX_QUADS + " quads, not " + count + ".");
        }
        TextureCache.Place place = textures.find(texture);
        if (place.texture() != waitingTexture || count > colours.remaining()) {
            flush();
            waitingTexture = place.texture();
        }
        int first = shapes.position();
        shapes.put(quads, 0, count * FLOATS_PER_QUAD);
        colours.put(tints, 0, count);
        for (int at = first + REGION; at < shapes.position(); at += FLOATS_PER_QUAD) {
            shapes.put(at, shapes.get(at) + place.left()).put(at + 1, shapes.get(at + 1) + place.top());
        }
    }

    private void flush() {
        int count = colours.position();
        if (count > 0) {
            glBindTexture(GL_TEXTURE_2D, waitingTexture);
            // Each call orphans the buffers, so the driver need not wait for the GPU to finish with the previous data.
            glBindBuffer(GL_ARRAY_BUFFER, shapeBuffer);
            glBufferData(GL_ARRAY_BUFFER, shapes.flip(), GL_STREAM_DRAW);
            glBindBuffer(GL_ARRAY_BUFFER, colourBuffer);
            glBufferData(GL_ARRAY_BUFFER, colours.flip(), GL_STREAM_DRAW);
            glDrawArraysInstanced(GL_TRIANGLE_STRIP, 0, 4, count);
            shapes.clear();
            colours.clear();
        }
    }

    @Override
    public void setState(int left, int top, int right, int bottom, Blend blend, Filter filter) {
        flush();
        int x = left * target.width / surface.width();
        int y = top * target.height / surface.height();
        glEnable(GL_SCISSOR_TEST);
        glScissor(
                x,
                y,
                Math.max(0, right * target.width / surface.width() - x),
                Math.max(0, bottom * target.height / surface.height() - y));
        glBlendFunc(GL_SRC_ALPHA, blend == Blend.ADD ? GL_ONE : GL_ONE_MINUS_SRC_ALPHA);
        glUniform1i(smoothed, filter == Filter.LINEAR ? 1 : 0);
    }

    @Override
    public float pixelsPerPoint() {
        return (float) target.width / surface.width();
    }

    /**
     * Waits for a software driver to finish, so that its time is counted for the renderer and not for the buffer swap.
     */
    @Override
    public void end() {
        flush();
        glDisable(GL_SCISSOR_TEST);
        if (accelerated) {
            timer.stop();
        } else {
            glFinish();
        }
        drewFrame = true;
    }

    /** Says whether a frame has been drawn since this was last asked. */
    boolean takeFrameDrawn() {
        boolean drew = drewFrame;
        drewFrame = false;
        return drew;
    }

    @Override
    public boolean isAccelerated() {
        return accelerated;
    }

    @Override
    public double takeGpuMillis() {
        return timer.take();
    }
}
