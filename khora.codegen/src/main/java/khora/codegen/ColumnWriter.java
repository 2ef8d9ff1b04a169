package khora.codegen;

import static javax.lang.model.element.Modifier.FINAL;
import static javax.lang.model.element.Modifier.PRIVATE;
import static javax.lang.model.element.Modifier.PUBLIC;
import static javax.lang.model.element.Modifier.STATIC;

import com.palantir.javapoet.AnnotationSpec;
import com.palantir.javapoet.ClassName;
import com.palantir.javapoet.CodeBlock;
import com.palantir.javapoet.FieldSpec;
import com.palantir.javapoet.JavaFile;
import com.palantir.javapoet.MethodSpec;
import com.palantir.javapoet.ParameterizedTypeName;
import com.palantir.javapoet.TypeName;
import com.palantir.javapoet.TypeSpec;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import khora.api.ecs.Column;
import khora.api.ecs.ComponentType;
import khora.api.ecs.Entity;
import khora.api.ecs.Placement;
import khora.api.ecs.Storage;
import khora.api.generated.Binding;
import khora.api.generated.ColumnGuard;
import khora.api.generated.ColumnSource;
import khora.api.generated.FieldKind;
import khora.api.generated.Fold;
import khora.api.generated.GeneratedNames;
import khora.api.generated.Schema;
import khora.api.layout.Layout;

/** Writes the source of one component's column. */
final class ColumnWriter {
    /** What a project's own compiler and linter settings might otherwise hold against generated code. */
    private static final String SUPPRESSED =
            "{\"all\", \"auxiliaryclass\", \"cast\", \"deprecation\", \"exports\", \"rawtypes\", \"unchecked\"}";

    private final ComponentRecord component;
    private final List<FieldWriter> fields = new ArrayList<>();

    ColumnWriter(ComponentRecord component) {
        this.component = component;
        component.leaves().forEach(leaf -> fields.add(new FieldWriter(leaf, fields.size())));
    }

    JavaFile file() {
        TypeSpec.Builder column = TypeSpec.classBuilder(component.column())
                .addOriginatingElement(component.element())
                .addJavadoc("The values of {@link $T}, by row. Generated: edit the record instead.\n", component.type())
                .addAnnotation(AnnotationSpec.builder(SuppressWarnings.class)
                        .addMember("value", SUPPRESSED)
                        .build())
                .addModifiers(FINAL)
                .addSuperinterface(ParameterizedTypeName.get(ClassName.get(Column.class), component.type()));
        if (component.isPublic()) {
            column.addModifiers(PUBLIC);
        }
        addConstants(column);

        MethodSpec.Builder constructor = MethodSpec.constructorBuilder()
                .addModifiers(PRIVATE)
                .addParameter(ColumnSource.class, "source")
                .addStatement("guard$$ = new $T(source)", ColumnGuard.class);
        column.addField(ColumnGuard.class, "guard$", PRIVATE, FINAL);
        Layout layout = component.options().layout();
        for (FieldWriter field : fields) {
            field.addTo(column, constructor, layout == Layout.AUTO || layout == Layout.FIELDS);
        }
        column.addMethod(constructor.build()).addMethod(getRecord()).addMethod(setRecord());
        if (fields.size() > 1) {
            column.addMethod(setFields());
        }
        new ByEntityWriter(component, column.build().methodSpecs()).addTo(column);
        return JavaFile.builder(component.column().packageName(), column.build())
                .indent("    ")
                .build();
    }

    private void addConstants(TypeSpec.Builder column) {
        CodeBlock schema = CodeBlock.of(
                "new $T($S, $S, $T.$L, $T.$L, $T.$L, $T.of(\n$L))",
                Schema.class,
                component.stableName(),
                component.options().domain(),
                Storage.class,
                component.options().storage(),
                Placement.class,
                component.options().placement(),
                Layout.class,
                component.options().layout(),
                List.class,
                fields.stream().map(FieldWriter::schemaEntry).collect(CodeBlock.joining(",\n")));
        CodeBlock defaults = component.defaults().entrySet().stream()
                .map(entry -> CodeBlock.of("$T.entry($S, $S)", Map.class, entry.getKey(), entry.getValue()))
                .collect(CodeBlock.joining(",$W"));
        boolean refusesSomeValues = component.members().stream()
                .anyMatch(member -> !(member instanceof Member.Leaf leaf)
                        || leaf.kind() == FieldKind.ENUM
                        || leaf.kind() == FieldKind.ENTITY);
        column.addField(FieldSpec.builder(ofComponent(Binding.class), "BINDING$", PRIVATE, STATIC, FINAL)
                .initializer(
                        "$T.register($T.class, $L, $L, $T.ofEntries($L), $T::new)",
                        Binding.class,
                        component.type(),
                        schema,
                        refusesSomeValues,
                        Map.class,
                        defaults,
                        component.column())
                .build());
        column.addField(
                FieldSpec.builder(ofComponent(ComponentType.class), GeneratedNames.TYPE_FIELD, PUBLIC, STATIC, FINAL)
                        .addJavadoc("Asks a block or a scope for this column.\n")
                        .initializer("BINDING$$")
                        .build());
        column.addField(FieldSpec.builder(Fold.class, "MARKING$", PRIVATE, STATIC, FINAL)
                .initializer("BINDING$$.folds().marking()")
                .build());
    }

    private TypeName ofComponent(Class<?> generic) {
        return ParameterizedTypeName.get(ClassName.get(generic), component.type(), component.column());
    }

    private MethodSpec getRecord() {
        return MethodSpec.methodBuilder("get")
                .addAnnotation(Override.class)
                .addModifiers(PUBLIC)
                .returns(component.type())
                .addParameter(int.class, "row$")
                .addStatement("return $L", construct(component.type(), component.members()))
                .build();
    }

    private static CodeBlock construct(TypeName type, List<Member> members) {
        CodeBlock arguments = members.stream()
                .map(member -> switch (member) {
                    case Member.Nested nested -> construct(nested.type(), nested.members());
                    case Member.Leaf leaf
                    when leaf.kind() == FieldKind.ENTITY ->
                        CodeBlock.of("new $T($L(row$$))", Entity.class, leaf.javaName());
                    case Member.Leaf leaf -> CodeBlock.of("$L(row$$)", leaf.javaName());
                })
                .collect(CodeBlock.joining(",$W"));
        return CodeBlock.of("new $T($L)", type, arguments);
    }

    /** Takes the record apart, checking each part, before it stores any: a refused value leaves the row as it was. */
    private MethodSpec setRecord() {
        MethodSpec.Builder method = rowSetter().addAnnotation(Override.class).addParameter(component.type(), "value$");
        unpack(method, "value$", component.members());
        return storeAll(method);
    }

    private static void unpack(MethodSpec.Builder method, String owner, List<Member> members) {
        for (Member member : members) {
            CodeBlock part = CodeBlock.of("$L.$L()", owner, member.simpleName());
            CodeBlock present = CodeBlock.of("guard$$.present($L, $S)", part, member.path());
            FieldKind kind = member instanceof Member.Leaf leaf ? leaf.kind() : null;
            if (kind == FieldKind.ENTITY) {
                part = CodeBlock.of("guard$$.entity($L.id())", present);
            } else if (kind == null || kind == FieldKind.ENUM) {
                part = present;
            }
            method.addStatement("var $L = $L", member.javaName(), part);
            if (member instanceof Member.Nested nested) {
                unpack(method, nested.javaName(), nested.members());
            }
        }
    }

    private MethodSpec setFields() {
        MethodSpec.Builder method = rowSetter().addJavadoc("Sets every field of a row without allocating.\n");
        fields.forEach(
                field -> method.addParameter(field.valueType(), field.leaf().javaName()));
        return storeAll(method);
    }

    private static MethodSpec.Builder rowSetter() {
        return MethodSpec.methodBuilder("set").addModifiers(PUBLIC).addParameter(int.class, "row$");
    }

    private MethodSpec storeAll(MethodSpec.Builder method) {
        method.addStatement("guard$$.write(MARKING$$, row$$)");
        fields.forEach(field ->
                method.addStatement(field.store(CodeBlock.of("$L", field.leaf().javaName()))));
        return method.build();
    }
}
