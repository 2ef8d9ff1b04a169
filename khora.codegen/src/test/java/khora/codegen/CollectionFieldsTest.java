package khora.codegen;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.net.URLClassLoader;
import java.nio.file.Path;
import java.util.stream.IntStream;
import khora.api.generated.Binding;
import khora.api.generated.Field;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class CollectionFieldsTest {
    @TempDir
    Path folder;

    @ParameterizedTest(name = "{0}")
    @CsvSource(delimiter = '|', textBlock = """
            @Capacity(4) int a                 | a cannot have a capacity: only an array of primitives or of Entity
            @Capacity(4) String[] a            | a cannot have a capacity
            @Capacity(4) int[][] a             | a cannot have a capacity
            @Capacity(0) int[] a               | a cannot have the capacity 0. Give it one from 1 to 256
            @Capacity(257) int[] a             | a cannot have the capacity 257
            @Capacity(4) @Default("1") int[] a | a cannot have a default
            @Capacity(4) int[] ammo            | ammo and ammoLength would both be called ammoLength
            @Capacity(4) @Copied int[] a       | a is not a mutable object, so there is nothing to copy
            @Copied String a                   | a is not a mutable object
            @Copied Vec a                      | put it on the record's own fields
            @Copied StringBuilder a            | java.lang.StringBuilder has no method copy()
            @Copied int[][] a                  | int[][] has no method copy()
            @Copied("absent") int[] a          | Thing has no method "static int[] absent(int[])"
            @Copied("hidden") int[] a          | Declare one that is not private
            @Copied("ofLongs") int[] a         | Thing has no method "static int[] ofLongs(int[])"
            """)
    void aCollectionThatCannotBeStoredIsAnErrorAtItsField(String field, String words) throws IOException {
        Compilation result = Compilation.of(folder, """
                @ComponentData record Thing(int ammoLength,
                    %s) {
                    private static int[] hidden(int[] a) { return a; }
                    static long[] ofLongs(long[] a) { return a; }
                }
                record Vec(float x, float y) {}
                """.formatted(field));

        assertThat(result.problems()).singleElement().satisfies(problem -> {
            assertThat(problem.message()).contains(words);
            assertThat(problem.line()).isEqualTo(2);
        });
    }

    @Test
    void anArrayIsStoredAsItsLengthAndItsElements() throws Exception {
        Compilation result = Compilation.of(folder, """
                @ComponentData record Thing(Belt belt, @Capacity(1) Entity[] index, int first) {}
                record Belt(@Capacity(2) byte[] elements) {}
                """);

        assertThat(result.problems()).isEmpty();
        try (URLClassLoader classes = result.classes()) {
            assertThat(Binding.of(classes.loadClass("game.Parts$Thing"))
                            .schema()
                            .fields())
                    .extracting(Field::name)
                    .containsExactly(
                            "belt.elements[].length",
                            "belt.elements[0]",
                            "belt.elements[1]",
                            "index[].length",
                            "index[0]",
                            "first");
        }
    }

    @Test
    void copyMethodsMayBeGenericOrInherited() throws IOException {
        Compilation result = Compilation.of(folder, """
                @ComponentData record Thing(Bag<String> bag, @Copied Plan plan, @Copied byte[] bytes) {}
                record Bag<T>(@Copied("copyOf") java.util.List<T> items) {
                    static <E> java.util.List<E> copyOf(java.util.List<E> items) { return new java.util.ArrayList<>(items); }
                }
                interface Copyable<T> { T copy(); }
                interface Plan extends Copyable<Plan> {}
                """);

        assertThat(result.problems()).isEmpty();
    }

    @Test
    void anArrayCountsAsOneFieldTowardTheLimit() throws IOException {
        String fields =
                IntStream.rangeClosed(1, 63).mapToObj(i -> "int f" + i + ", ").collect(joining());
        String record = "@ComponentData record Wide(" + fields + "@Capacity(256) int[] a%s) {}";

        assertThat(Compilation.of(folder.resolve("fits"), record.formatted("")).problems())
                .isEmpty();
        assertThat(Compilation.of(folder.resolve("over"), record.formatted(", @Capacity(1) int[] b"))
                        .problems())
                .singleElement()
                .satisfies(problem -> assertThat(problem.message()).contains("b is past the limit of 64 fields"));
    }
}
