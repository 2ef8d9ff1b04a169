package khora.codegen;

import static javax.lang.model.element.Modifier.FINAL;
import static javax.lang.model.element.Modifier.PRIVATE;
import static javax.lang.model.element.Modifier.PUBLIC;
import static javax.lang.model.element.Modifier.STATIC;

import com.palantir.javapoet.ClassName;
import com.palantir.javapoet.CodeBlock;
import com.palantir.javapoet.FieldSpec;
import com.palantir.javapoet.MethodSpec;
import com.palantir.javapoet.ParameterSpec;
import com.palantir.javapoet.ParameterizedTypeName;
import com.palantir.javapoet.TypeName;
import com.palantir.javapoet.TypeSpec;
import java.util.List;
import khora.api.ecs.ByEntityType;
import khora.api.ecs.Entity;
import khora.api.generated.ByEntityBinding;
import khora.api.generated.EntityRows;

/**
 * Writes a column's nested class {@code ByEntity}. For each method of the column that takes a row, it has one that takes
 * an entity's id and one that takes an {@code Entity}. Those that return nothing write, and the others read.
 */
record ByEntityWriter(ComponentRecord component, List<MethodSpec> columnMethods) {
    private static final String HAS = "has";

    void addTo(TypeSpec.Builder column) {
        ClassName name = component.column().nestedClass("ByEntity");
        TypeSpec.Builder accessor = TypeSpec.classBuilder(name)
                .addJavadoc("The values of {@link $T}, by entity.\n", component.type())
                .addModifiers(PUBLIC, STATIC, FINAL)
                .addField(EntityRows.class, "rows$", PRIVATE, FINAL)
                .addMethod(MethodSpec.constructorBuilder()
                        .addModifiers(PRIVATE)
                        .addParameter(EntityRows.class, "rows")
                        .addStatement("rows$$ = rows")
                        .build());
        columnMethods.stream()
                .filter(ByEntityWriter::takesRow)
                .map(this::byId)
                .forEach(method -> addBoth(accessor, method));
        if (columnMethods.stream().noneMatch(method -> method.name().equals(HAS))) {
            addBoth(
                    accessor,
                    start(HAS, TypeName.BOOLEAN, TypeName.LONG)
                            .addJavadoc("Says whether the entity exists and has the component.\n")
                            .addStatement("return rows$$.has(entity$$)")
                            .build());
        }
        column.addType(accessor.build())
                .addField(FieldSpec.builder(
                                ParameterizedTypeName.get(ClassName.get(ByEntityType.class), name),
                                "BY_ENTITY",
                                PUBLIC,
                                STATIC,
                                FINAL)
                        .addJavadoc("Asks a scope for the accessor by entity.\n")
                        .initializer("new $T<>(BINDING$$, $T::new)", ByEntityBinding.class, name)
                        .build());
    }

    private static boolean takesRow(MethodSpec method) {
        return method.modifiers().contains(PUBLIC)
                && !method.parameters().isEmpty()
                && method.parameters().getFirst().name().equals("row$");
    }

    private MethodSpec byId(MethodSpec byRow) {
        boolean writes = byRow.returnType().equals(TypeName.VOID);
        return start(byRow.name(), byRow.returnType(), TypeName.LONG)
                .addJavadoc("Does what the column's method of this name does, for an entity that has the component.\n")
                .addParameters(afterFirst(byRow))
                .addStatement("int location$$ = rows$$.locate(entity$$)")
                .addStatement(
                        "$L(($T) rows$$.$L(location$$)).$L(rows$$.row(location$$)$L)",
                        writes ? "" : "return ",
                        component.column(),
                        writes ? "writer" : "reader",
                        byRow.name(),
                        passedOn(byRow))
                .build();
    }

    private static void addBoth(TypeSpec.Builder accessor, MethodSpec byId) {
        accessor.addMethod(byId)
                .addMethod(start(byId.name(), byId.returnType(), ClassName.get(Entity.class))
                        .addJavadoc(byId.javadoc())
                        .addParameters(afterFirst(byId))
                        .addStatement(
                                "$L$L(rows$$.idOf(entity$$)$L)",
                                byId.returnType().equals(TypeName.VOID) ? "" : "return ",
                                byId.name(),
                                passedOn(byId))
                        .build());
    }

    private static MethodSpec.Builder start(String name, TypeName result, TypeName entity) {
        return MethodSpec.methodBuilder(name)
                .addModifiers(PUBLIC)
                .returns(result)
                .addParameter(entity, "entity$");
    }

    private static List<ParameterSpec> afterFirst(MethodSpec method) {
        return method.parameters().subList(1, method.parameters().size());
    }

    private static CodeBlock passedOn(MethodSpec method) {
        return afterFirst(method).stream()
                .map(parameter -> CodeBlock.of(", $N", parameter))
                .collect(CodeBlock.joining(""));
    }
}
