package khora.codegen;

import static javax.lang.model.element.Modifier.FINAL;
import static javax.lang.model.element.Modifier.PRIVATE;
import static javax.lang.model.element.Modifier.PUBLIC;
import static javax.lang.model.element.Modifier.STATIC;

import com.palantir.javapoet.AnnotationSpec;
import com.palantir.javapoet.ArrayTypeName;
import com.palantir.javapoet.CodeBlock;
import com.palantir.javapoet.FieldSpec;
import com.palantir.javapoet.MethodSpec;
import com.palantir.javapoet.TypeName;
import com.palantir.javapoet.TypeSpec;
import khora.api.generated.FieldKind;
import khora.api.generated.Fold;
import khora.api.generated.GeneratedNames;
import org.jspecify.annotations.Nullable;

/**
 * Writes the parts of a column that belong to one stored field. The column's own names contain a dollar sign, which a
 * field's may not, so the two never clash.
 */
record FieldWriter(Member.Leaf leaf, int position) {
    /** Returns the type that the getter returns and the setter takes. */
    TypeName valueType() {
        return switch (leaf.kind()) {
            case ENTITY -> TypeName.LONG;
            case OBJECT ->
                leaf.type().annotated(AnnotationSpec.builder(Nullable.class).build());
            default -> leaf.type();
        };
    }

    /** Returns the statement that stores a value of {@link #valueType()} in the row {@code row$}. */
    CodeBlock store(CodeBlock value) {
        CodeBlock stored = switch (leaf.kind()) {
            case ENUM -> CodeBlock.of("guard$$.present($L, $S).ordinal()", value, leaf.path());
            case ENTITY -> CodeBlock.of("guard$$.entity($L)", value);
            default -> value;
        };
        return CodeBlock.of("$L = $L", cell(), stored);
    }

    void addTo(TypeSpec.Builder column, MethodSpec.Builder constructor, boolean mayExposeArray) {
        TypeName arrayType = ArrayTypeName.of(leaf.kind().elementType());
        column.addField(FieldSpec.builder(Fold.class, name("FOLD"), PRIVATE, STATIC, FINAL)
                .initializer("BINDING$$.folds().placement($L)", position)
                .build());
        column.addField(arrayType, name("array"), PRIVATE, FINAL);
        column.addField(int.class, name("placement"), PRIVATE, FINAL);
        constructor.addStatement("$L = ($T) source.array($L)", name("array"), arrayType, position);
        constructor.addStatement("$L = source.placement($L)", name("placement"), position);
        if (leaf.kind() == FieldKind.ENUM) {
            column.addField(FieldSpec.builder(ArrayTypeName.of(leaf.type()), name("CONSTANTS"), PRIVATE, STATIC, FINAL)
                    .initializer("$T.values()", leaf.type())
                    .build());
        }

        column.addMethod(MethodSpec.methodBuilder(leaf.javaName())
                .addJavadoc("Returns {@code $L} of a row.\n", leaf.path())
                .addModifiers(PUBLIC)
                .returns(valueType())
                .addParameter(int.class, "row$")
                .addStatement("return $L", load())
                .build());
        column.addMethod(MethodSpec.methodBuilder(leaf.javaName())
                .addJavadoc("Sets {@code $L} of a row.\n", leaf.path())
                .addModifiers(PUBLIC)
                .addParameter(int.class, "row$")
                .addParameter(valueType(), "value")
                .addStatement("guard$$.write(MARKING$$, row$$)")
                .addStatement(store(CodeBlock.of("value")))
                .build());
        if (mayExposeArray && leaf.type().isPrimitive()) {
            column.addMethod(MethodSpec.methodBuilder(GeneratedNames.arrayAccessorOf(leaf.path()))
                    .addJavadoc("Returns every row's {@code $L}. Needs {@code arrays} among the terms.\n", leaf.path())
                    .addModifiers(PUBLIC)
                    .returns(arrayType)
                    .addStatement("return guard$$.array($L)", name("array"))
                    .build());
        }
    }

    private CodeBlock load() {
        return switch (leaf.kind()) {
            case ENUM -> CodeBlock.of("$L[$L]", name("CONSTANTS"), get());
            case OBJECT -> CodeBlock.of("($T) $L", leaf.type(), cell());
            case FLOAT, DOUBLE, INT, LONG, ENTITY -> get();
            case BOOLEAN, BYTE, SHORT, CHAR -> cell();
        };
    }

    private CodeBlock get() {
        return CodeBlock.of("$L.get($L, row$$, $L, guard$$)", name("FOLD"), name("array"), name("placement"));
    }

    private CodeBlock cell() {
        return CodeBlock.of("$L[$L.index(row$$, $L, guard$$)]", name("array"), name("FOLD"), name("placement"));
    }

    private String name(String role) {
        return leaf.javaName() + "$" + role;
    }
}
