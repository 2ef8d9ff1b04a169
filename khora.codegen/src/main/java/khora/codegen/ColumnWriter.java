package khora.codegen;

import static java.util.Objects.requireNonNull;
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
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import khora.api.ecs.Column;
import khora.api.ecs.ComponentType;
import khora.api.ecs.Entity;
import khora.api.ecs.Storage;
import khora.api.generated.Binding;
import khora.api.generated.ColumnGuard;
import khora.api.generated.ColumnSource;
import khora.api.generated.Field;
import khora.api.generated.FieldKind;
import khora.api.generated.Fold;
import khora.api.generated.GeneratedNames;
import khora.api.generated.Schema;
import khora.api.layout.Layout;
import khora.api.layout.Placement;

/** Writes the source of one component's column. */
final class ColumnWriter {
    /** What a project's own compiler and linter settings might otherwise hold against generated code. */
    private static final String SUPPRESSED =
            "{\"all\", \"auxiliaryclass\", \"cast\", \"deprecation\", \"exports\", \"rawtypes\", \"unchecked\"}";

    private final ComponentRecord component;
    private final List<FieldWriter> fields = new ArrayList<>();
    private final Map<Member, InlineArrayWriter> inlineArrays = new LinkedHashMap<>();

    ColumnWriter(ComponentRecord component) {
        this.component = component;
        int position = 0;
        for (Member.Leaf leaf : component.leaves()) {
            if (leaf.isInlineArray()) {
                inlineArrays.put(leaf, new InlineArrayWriter(leaf, position));
            } else {
                fields.add(new FieldWriter(leaf, position));
            }
            position += 1 + leaf.capacity();
        }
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
        inlineArrays.values().forEach(array -> array.addTo(column, constructor));
        column.addMethod(constructor.build()).addMethod(getRecord()).addMethod(setRecord());
        if (fields.size() > 1 && inlineArrays.isEmpty()) {
            column.addMethod(setFields());
        }
        new ByEntityWriter(component, column.build().methodSpecs()).addTo(column);
        return JavaFile.builder(component.column().packageName(), column.build())
                .indent("    ")
                .build();
    }

    private void addConstants(TypeSpec.Builder column) {
        CodeBlock schema = CodeBlock.of(
                "new $T($S, $S, $T.$L, $T.$L, $T.$L, $L)",
                Schema.class,
                component.stableName(),
                component.options().domain(),
                Storage.class,
                component.options().storage(),
                Placement.class,
                component.options().placement(),
                Layout.class,
                component.options().layout(),
                storedFields());
        CodeBlock maps = mapOf(component.defaults(), "$S");
        if (!component.copiers().isEmpty()) {
            maps = CodeBlock.of("$L,$W$L", maps, mapOf(component.copiers(), "$L"));
        }
        boolean refusesSomeValues = component.members().stream()
                .anyMatch(member -> !(member instanceof Member.Leaf leaf)
                        || leaf.isInlineArray()
                        || leaf.kind() == FieldKind.ENUM
                        || leaf.kind() == FieldKind.ENTITY);
        column.addField(FieldSpec.builder(ofComponent(Binding.class), "BINDING$", PRIVATE, STATIC, FINAL)
                .initializer(
                        "$T.register($T.class, $L, $L, $L, $T::new)",
                        Binding.class,
                        component.type(),
                        schema,
                        refusesSomeValues,
                        maps,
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

    private CodeBlock storedFields() {
        CodeBlock declared = CodeBlock.of(
                "$T.of(\n$L)",
                List.class,
                component.leaves().stream().map(this::schemaEntry).collect(CodeBlock.joining(",\n")));
        Map<String, Integer> capacities = new LinkedHashMap<>();
        inlineArrays
                .values()
                .forEach(array ->
                        capacities.put(array.leaf().path(), array.leaf().capacity()));
        return capacities.isEmpty()
                ? declared
                : CodeBlock.of("$T.withElements($L,$W$L)", Field.class, declared, mapOf(capacities, "$L"));
    }

    private CodeBlock schemaEntry(Member.Leaf leaf) {
        CodeBlock constants = leaf.kind() == FieldKind.ENUM
                ? CodeBlock.of("$T.namesOf($T.values())", Field.class, leaf.type())
                : CodeBlock.of("$T.of()", List.class);
        return CodeBlock.of(
                "new $T($S, $T.$L, $L, $S, $L)",
                Field.class,
                leaf.path(),
                FieldKind.class,
                leaf.kind(),
                leaf.hot(),
                (component.copiers().containsKey(leaf.path()) ? Field.COPIED : "") + leaf.objectType(),
                constants);
    }

    private static CodeBlock mapOf(Map<String, ?> entries, String valueFormat) {
        return CodeBlock.of(
                "$T.ofEntries($L)",
                Map.class,
                entries.entrySet().stream()
                        .map(entry -> CodeBlock.of(
                                "$T.entry($S, " + valueFormat + ")", Map.class, entry.getKey(), entry.getValue()))
                        .collect(CodeBlock.joining(",$W")));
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

    private CodeBlock construct(TypeName type, List<Member> members) {
        CodeBlock arguments = members.stream()
                .map(member -> switch (member) {
                    case Member.Nested nested -> construct(nested.type(), nested.members());
                    case Member.Leaf leaf
                    when leaf.isInlineArray() ->
                        requireNonNull(inlineArrays.get(leaf)).load();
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

    private void unpack(MethodSpec.Builder method, String owner, List<Member> members) {
        for (Member member : members) {
            CodeBlock part = CodeBlock.of("$L.$L()", owner, member.simpleName());
            InlineArrayWriter array = inlineArrays.get(member);
            if (array != null) {
                array.unpack(method, part);
                continue;
            }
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
        inlineArrays.values().forEach(array -> method.addStatement(array.store()));
        return method.build();
    }
}
