package khora.codegen;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.tuple;

import java.io.IOException;
import java.io.UncheckedIOException;
import java.io.Writer;
import java.lang.reflect.Array;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.net.URLClassLoader;
import java.nio.file.Path;
import java.util.List;
import java.util.Set;
import javax.annotation.processing.AbstractProcessor;
import javax.annotation.processing.Processor;
import javax.annotation.processing.RoundEnvironment;
import javax.annotation.processing.SupportedAnnotationTypes;
import javax.lang.model.SourceVersion;
import javax.lang.model.element.TypeElement;
import khora.api.ecs.Column;
import khora.api.ecs.Storage;
import khora.api.generated.Binding;
import khora.api.generated.ColumnSource;
import khora.api.generated.Field;
import khora.api.generated.FieldKind;
import khora.api.generated.Fold;
import khora.api.generated.Schema;
import khora.api.layout.Layout;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class ColumnsTest {
    @TempDir
    Path folder;

    private URLClassLoader classes;

    @AfterEach
    void closeClasses() throws IOException {
        if (classes != null) {
            classes.close();
        }
    }

    @Test
    void everyKindOfFieldCompilesWithoutAWarningAndComesBackFromItsColumn() throws Exception {
        Binding<?, ?> thing = compile("""
                enum Mood { CALM, ANGRY { @Override public String toString() { return "!"; } } }
                record Vec(float x, float y) {}
                record Pair<T>(T first, T second) {}
                @ComponentData record Thing(boolean z, byte b, short s, char c, int i, long l, float f, double d,
                        Mood mood, Entity target, Pair<Vec> box, String name, int[][] cells,
                        java.util.Map.Entry<String, ? extends Number> entry) {
                    public static final Thing SAMPLE = new Thing(true, (byte) 1, (short) 2, '3', 4, 5, 6, 7,
                            Mood.ANGRY, new Entity(8), new Pair<>(new Vec(9, 10), new Vec(11, 12)), null,
                            new int[1][1], java.util.Map.entry("a", 13));
                }
                """);

        assertThat(thing.schema().fields())
                .extracting(Field::name, Field::kind, Field::objectType)
                .containsExactly(
                        tuple("z", FieldKind.BOOLEAN, ""),
                        tuple("b", FieldKind.BYTE, ""),
                        tuple("s", FieldKind.SHORT, ""),
                        tuple("c", FieldKind.CHAR, ""),
                        tuple("i", FieldKind.INT, ""),
                        tuple("l", FieldKind.LONG, ""),
                        tuple("f", FieldKind.FLOAT, ""),
                        tuple("d", FieldKind.DOUBLE, ""),
                        tuple("mood", FieldKind.ENUM, ""),
                        tuple("target", FieldKind.ENTITY, ""),
                        tuple("box.first.x", FieldKind.FLOAT, ""),
                        tuple("box.first.y", FieldKind.FLOAT, ""),
                        tuple("box.second.x", FieldKind.FLOAT, ""),
                        tuple("box.second.y", FieldKind.FLOAT, ""),
                        tuple("name", FieldKind.OBJECT, "java.lang.String"),
                        tuple("cells", FieldKind.OBJECT, "int[][]"),
                        tuple("entry", FieldKind.OBJECT, "java.util.Map$Entry"));
        assertThat(thing.schema().fields().get(8).constants()).containsExactly("CALM", "ANGRY");
        assertSampleComesBack(thing);
    }

    @ParameterizedTest
    @CsvSource({
        "'int value, int source, int row', '1, 2, 3'",
        "'int TYPE, int Entity, Entity khora', '1, 2, new Entity(3)'",
        "'int x, int xArray, int equals', '1, 2, 3'",
        "'Empty nothing, int größe', 'new Empty(), 2'",
        "'Field field, Schema schema, List list', 'Field.A, new Schema(2), List.A'",
        "'Pair<Pair<String>> tree', 'new Pair<>(new Pair<>(\"a\", \"b\"), new Pair<>(\"c\", \"d\"))'",
        "'Pair<? extends CharSequence>[] pairs', 'null'",
        "'@SuppressWarnings(\"rawtypes\") java.util.List raw', 'null'",
        "'Instance instance', 'new Instance(1)'"
    })
    void namesAndTypesThatResembleTheColumnsOwnAreStored(String fields, String values) throws Exception {
        assertSampleComesBack(compile("""
                record Empty() {}
                enum Field { A }
                enum List { A }
                record Schema(int get) {}
                record Instance(int of) {}
                record Pair<T>(T first, T second) {}
                @ComponentData record Thing(%s) { public static final Thing SAMPLE = new Thing(%s); }
                """.formatted(fields, values)));
    }

    @Test
    void aRecordWithoutFieldsIsATagWithTheDefaults() throws Exception {
        assertThat(compile("@ComponentData record Thing() {}").schema())
                .isEqualTo(new Schema("game.Parts.Thing", "default", Storage.SINGLE, Layout.AUTO, List.of()));
    }

    @Test
    void theAnnotationsReachTheSchema() throws Exception {
        Schema schema = compile("""
                record Vec(float x, @Hot float y) {}
                @ComponentData(name = "a \\"thing\\" $L", domain = "ai", storage = Storage.VERSIONED, layout = Layout.SPLIT)
                record Thing(@Hot Vec at, Vec home, int age) {}
                """).schema();

        assertThat(schema)
                .isEqualTo(new Schema("a \"thing\" $L", "ai", Storage.VERSIONED, Layout.SPLIT, schema.fields()));
        assertThat(schema.fields()).extracting(Field::hot).containsExactly(true, true, false, true, false);
    }

    @ParameterizedTest
    @CsvSource({"AUTO, true", "FIELDS, true", "ROWS, false", "SPLIT, false"})
    void wholeArraysAreOfferedOnlyWhereEachFieldCanHaveOne(Layout layout, boolean offered) throws Exception {
        compile("@ComponentData(layout = Layout." + layout + ") record Thing(float x, Entity target) {}");

        assertThat(classes.loadClass("game.ThingColumn").getMethods())
                .extracting(Method::getName)
                .filteredOn(name -> name.endsWith("Array"))
                .isEqualTo(offered ? List.of("xArray") : List.of());
    }

    @Test
    void aColumnIsAsVisibleAsItsRecord() throws Exception {
        compile("@ComponentData record Thing() {} class Holder { @ComponentData record Hidden() {} }");

        assertThat(Modifier.isPublic(classes.loadClass("game.ThingColumn").getModifiers()))
                .isTrue();
        assertThat(Modifier.isPublic(classes.loadClass("game.HiddenColumn").getModifiers()))
                .isFalse();
    }

    @Test
    void aFieldMayHaveATypeThatAnotherProcessorWrites() throws Exception {
        Binding<?, ?> thing = compile("@ComponentData record Thing(Late late) {}", new WritesLate());

        assertThat(thing.schema().fields()).extracting(Field::name).containsExactly("late.value");
    }

    private Binding<?, ?> compile(String body, Processor... others) throws Exception {
        Compilation result = Compilation.of(folder, body, others);
        assertThat(result.problems()).isEmpty();
        classes = result.classes();
        return Binding.of(classes.loadClass("game.Parts$Thing"));
    }

    private static <T extends Record, C extends Column<T>> void assertSampleComesBack(Binding<T, C> binding)
            throws ReflectiveOperationException {
        Class<T> type = binding.recordClass();
        T sample = type.cast(type.getField("SAMPLE").get(null));
        C column = binding.column(new TwoRows(binding.schema()));

        column.set(1, sample);

        assertThat(column.get(1)).isEqualTo(sample).isNotSameAs(sample);
    }

    private record TwoRows(Schema schema) implements ColumnSource {
        @Override
        public Object array(int field) {
            return Array.newInstance(schema.fields().get(field).kind().elementType(), 2);
        }

        @Override
        public int placement(int field) {
            return Fold.OWN_ARRAY;
        }

        @Override
        public byte[] marks() {
            return null;
        }

        @Override
        public boolean writable() {
            return true;
        }

        @Override
        public boolean exposesArrays() {
            return false;
        }

        @Override
        public void storingProvisional(long id) {
            throw new AssertionError("No sample holds a provisional id.");
        }
    }

    @SupportedAnnotationTypes("*")
    private static final class WritesLate extends AbstractProcessor {
        private boolean written;

        @Override
        public SourceVersion getSupportedSourceVersion() {
            return SourceVersion.latestSupported();
        }

        @Override
        public boolean process(Set<? extends TypeElement> annotations, RoundEnvironment round) {
            if (!written) {
                written = true;
                try (Writer out =
                        processingEnv.getFiler().createSourceFile("game.Late").openWriter()) {
                    out.write("package game; public record Late(int value) {}");
                } catch (IOException e) {
                    throw new UncheckedIOException(e);
                }
            }
            return false;
        }
    }
}
