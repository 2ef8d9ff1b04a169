package khora.codegen;

import static java.util.stream.Collectors.joining;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Path;
import java.util.stream.IntStream;
import khora.codegen.Compilation.Problem;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class RefusalsTest {
    @TempDir
    Path folder;

    @ParameterizedTest(name = "{0}")
    @CsvSource(delimiter = '|', textBlock = """
            Integer count            | count would be boxed in every row. Use int.
            Character letter         | letter would be boxed in every row. Use char.
            Pair<Float> size         | size.first would be boxed in every row. Use float.
            Pair<?> any              | any has a wildcard for a type argument. Name a concrete type.
            Pair raw                 | raw has no type argument. Name a concrete type.
            Nothing choice           | choice is an enum without constants
            Thing next               | next nests Thing inside itself, so it cannot be flattened. Refer to another entity
            Chain chain              | chain.rest nests Chain inside itself
            Grow<String> grow        | nests Grow inside itself
            @Default("300") byte b   | b cannot have the default "300": it must be a decimal number that fits the type byte.
            @Default("yes") boolean b | b cannot have the default "yes": it must be one of [false, true].
            @Default("0") Vec v      | v is a record, so it cannot have one default
            @Default("0") Entity e   | only a primitive, an enum or a String can have one
            int get                  | A column keeps the name get for itself. Rename the field.
            int set                  | A column keeps the name set for itself. Rename the field.
            int a$b                  | A column keeps the name a$b for itself. Rename the field.
            float atX                | atX and at.x would both be called atX. Rename one of them.
            """)
    void aFieldThatCannotBeStoredIsAnErrorAtThatField(String field, String words) throws IOException {
        assertRefused(3, words, """
                @ComponentData @SuppressWarnings("rawtypes") record Thing(
                    Vec at,
                    %s,
                    int last) {}
                record Vec(float x, float y) {}
                record Pair<T>(T first, T second) {}
                record Chain(int link, Chain rest) {}
                record Grow<T>(Grow<T[]> next) {}
                enum Nothing {}
                """.formatted(field));
    }

    @ParameterizedTest
    @CsvSource({"Secret", "Secret[]", "java.util.List<Secret>", "java.util.List<? extends Secret>", "Secret.Inner"})
    void aFieldOfAPrivateTypeIsAnErrorAtThatField(String type) throws IOException {
        assertRefused(
                4, "Secret is private, so the generated column cannot see it. Drop the modifier.", """
                class Holder {
                    private static class Secret { static class Inner {} }
                    @ComponentData record Thing(int first,
                        %s secret) {}
                }
                """.formatted(type));
    }

    @ParameterizedTest(name = "{0}")
    @CsvSource(delimiter = '|', textBlock = """
            @ComponentData class Thing {}                          | @ComponentData is for records. Declare Thing as one.
            @ComponentData enum Thing { A }                        | @ComponentData is for records. Declare Thing as one.
            @ComponentData record Thing<T>(T value) {}             | A component cannot have type parameters.
            @ComponentData(domain = " ") record Thing() {}         | The domain is blank. Name one
            class A { @ComponentData private record Thing() {} }   | Thing is private
            class A { @ComponentData record Good() {} }            | game.Parts.Good already generates GoodColumn
            """)
    void aTypeThatCannotBeAComponentIsAnErrorAtThatType(String type, String words) throws IOException {
        assertRefused(2, words, "@ComponentData record Good(int value) {}\n" + type);
    }

    @Test
    void theSixtyFifthFieldIsAnError() throws IOException {
        assertRefused(
                65,
                "f65 is past the limit of 64 fields in a component. Split Wide in two.",
                "@ComponentData record Wide(" + fields(66) + ") {}");
    }

    @Test
    void nestedFieldsCountTowardTheLimit() throws IOException {
        assertRefused(
                64,
                "at.y is past the limit of 64 fields",
                "@ComponentData record Wide(" + fields(63) + ",\nVec at) {} record Vec(float x, float y) {}");
    }

    @Test
    void sixtyFourFieldsAreAccepted() throws IOException {
        Compilation result = Compilation.of(folder, "@ComponentData record Wide(" + fields(64) + ") {}");

        assertThat(result.problems()).isEmpty();
        assertThat(folder.resolve("game/WideColumn.class")).exists();
    }

    @Test
    void eachRefusedRecordGetsItsOwnError() throws IOException {
        Compilation result = Compilation.of(folder, """
                @ComponentData record First(Long a) {}
                @ComponentData record Good(long a) {}
                @ComponentData record Second(Double a) {}
                """);

        assertThat(result.problems()).extracting(Problem::line).containsExactly(1L, 3L);
    }

    @Test
    void aMisspeltTypeIsLeftToTheCompilersOwnError() throws IOException {
        assertRefused(2, "cannot find symbol", "@ComponentData record Thing(int a,\nVce at) {}");
    }

    @ParameterizedTest(name = "{0}")
    @CsvSource(delimiter = '|', textBlock = """
            @ComponentData(placement = Plcement.SPARSE) record Thing(int a) {}  | Plcement
            @ComponentData(layout = Layout.ROW) record Thing(int a) {}          | enum constant
            @ComponentData(name = NAME) record Thing(int a) {}                  | NAME
            @ComponentData(domain = 1) record Thing(int a) {}                   | incompatible types
            @ComponentData record Thing(@Capacity(SIZE) int[] a) {}             | SIZE
            @ComponentData record Thing(@Capacity int[] a) {}                   | missing a default value
            @ComponentData record Thing(@Default(FIRST) int a) {}               | FIRST
            """)
    void soIsAMistakeInAnAnnotation(String body, String words) throws IOException {
        assertThat(Compilation.of(folder, body).problems())
                .anyMatch(problem -> problem.isError()
                        && problem.line() == 1
                        && problem.message().contains(words));
    }

    private static String fields(int count) {
        return IntStream.rangeClosed(1, count).mapToObj(i -> "double f" + i).collect(joining(",\n"));
    }

    private void assertRefused(int line, String words, String body) throws IOException {
        assertThat(Compilation.of(folder, body).problems()).singleElement().satisfies(problem -> {
            assertThat(problem.message()).contains(words);
            assertThat(problem).isEqualTo(new Problem(true, "Parts.java", line, problem.message()));
        });
    }
}
