package khora.codegen;

import static javax.lang.model.element.Modifier.FINAL;
import static javax.lang.model.element.Modifier.PRIVATE;
import static javax.lang.model.element.Modifier.PUBLIC;
import static javax.lang.model.element.Modifier.STATIC;

import com.palantir.javapoet.ArrayTypeName;
import com.palantir.javapoet.CodeBlock;
import com.palantir.javapoet.FieldSpec;
import com.palantir.javapoet.MethodSpec;
import com.palantir.javapoet.TypeName;
import com.palantir.javapoet.TypeSpec;
import java.util.Arrays;
import khora.api.ecs.Entity;
import khora.api.generated.FieldKind;
import khora.api.generated.Fold;

/**
 * Writes the parts of a column that belong to one inline array. Its length is the stored field at {@code position}, and
 * lies wherever the layout puts it. Its elements are the fields after that, and in every layout a row's elements are
 * adjacent in an array that holds nothing else.
 *
 * <p>Every method checks before it marks or stores anything. Each keeps the elements past the length at zero, so that
 * saves and the fence, which see all the stored fields, find nothing stale there.
 */
record InlineArrayWriter(Member.Leaf leaf, int position) {
    private static final String MARK_WRITTEN = "guard$$.write(MARKING$$, row$$)";

    void addTo(TypeSpec.Builder column, MethodSpec.Builder constructor) {
        TypeName arrayType = ArrayTypeName.of(elementType());
        column.addField(fold("LENGTH_FOLD", position))
                .addField(fold("FIRST_FOLD", position + 1))
                .addField(int[].class, name("lengths"), PRIVATE, FINAL)
                .addField(int.class, name("placement"), PRIVATE, FINAL)
                .addField(arrayType, name("array"), PRIVATE, FINAL);
        constructor
                .addStatement("$L = (int[]) source.array($L)", name("lengths"), position)
                .addStatement("$L = source.placement($L)", name("placement"), position)
                .addStatement("$L = ($T) source.array($L)", name("array"), arrayType, position + 1);
        column.addMethod(length())
                .addMethod(getElement())
                .addMethod(setElement())
                .addMethod(indexOf())
                .addMethod(add())
                .addMethod(removeAt())
                .addMethod(clear())
                .addMethod(loadAll())
                .addMethod(storeAll());
    }

    /** Returns the expression for a new array with the elements of the row {@code row$}. */
    CodeBlock load() {
        return CodeBlock.of("$L(row$$)", name("load"));
    }

    /** Declares a variable for a record's array, and refuses one that cannot be stored. */
    void unpack(MethodSpec.Builder method, CodeBlock array) {
        method.addStatement("var $L = guard$$.inlineArray($L, $S)", leaf.javaName(), array, leaf.path())
                .addStatement("guard$$.fits($L.length, $L, $S)", leaf.javaName(), leaf.capacity(), leaf.path());
        if (holdsEntities()) {
            method.addStatement("guard$$.entities($L, $S)", leaf.javaName(), leaf.path());
        }
    }

    /** Returns the statement that stores the variable of {@link #unpack} in the row {@code row$}. */
    CodeBlock store() {
        return CodeBlock.of("$L(row$$, $L)", name("store"), leaf.javaName());
    }

    private MethodSpec length() {
        return accessor("Length", "Returns how many elements {@code $L} has in a row.")
                .returns(int.class)
                .addStatement("return $L", lengthCell())
                .build();
    }

    private MethodSpec getElement() {
        return atIndex("At", "Returns an element of {@code $L}.")
                .returns(elementType())
                .addStatement("return $L[$L + index]", name("array"), first())
                .build();
    }

    private MethodSpec setElement() {
        return takeValue(atIndex("At", "Replaces an element of {@code $L}."))
                .addStatement(MARK_WRITTEN)
                .addStatement("$L[$L + index] = value", name("array"), first())
                .build();
    }

    private MethodSpec indexOf() {
        return accessor(
                        "IndexOf",
                        "Returns the index of the first element of {@code $L} that is {@code ==} a value, or -1.")
                .returns(int.class)
                .addParameter(elementType(), "value")
                .addStatement("int first = $L", first())
                .beginControlFlow("for (int index = 0, length = $L; index < length; index++)", lengthCell())
                .beginControlFlow("if ($L[first + index] == value)", name("array"))
                .addStatement("return index")
                .endControlFlow()
                .endControlFlow()
                .addStatement("return -1")
                .build();
    }

    private MethodSpec add() {
        MethodSpec.Builder method = accessor("Add", "Appends an element to {@code $L}, or throws if that is full.")
                .addStatement("int length = $L", lengthCell())
                .addStatement("guard$$.hasRoom(length, $L, $S)", leaf.capacity(), leaf.path());
        return takeValue(method)
                .addStatement(MARK_WRITTEN)
                .addStatement("$L[$L + length] = value", name("array"), first())
                .addStatement("$L = length + 1", lengthCell())
                .build();
    }

    private MethodSpec removeAt() {
        return atIndex("RemoveAt", "Removes an element of {@code $L}, and moves the later ones down.")
                .addStatement(MARK_WRITTEN)
                .addStatement("int first = $L", first())
                .addStatement(
                        "$1T.arraycopy($2L, first + index + 1, $2L, first + index, length - index - 1)",
                        System.class,
                        name("array"))
                .addStatement("$L[first + length - 1] = $L", name("array"), zero())
                .addStatement("$L = length - 1", lengthCell())
                .build();
    }

    private MethodSpec clear() {
        return accessor("Clear", "Removes all the elements of {@code $L}.")
                .addStatement(MARK_WRITTEN)
                .addStatement("int first = $L", first())
                .addStatement("$T.fill($L, first, first + $L, $L)", Arrays.class, name("array"), lengthCell(), zero())
                .addStatement("$L = 0", lengthCell())
                .build();
    }

    private MethodSpec loadAll() {
        MethodSpec.Builder method = helper("load").returns(leaf.type());
        if (!holdsEntities()) {
            return method.addStatement(
                            "return $T.copyOfRange($L, first, first + $L)", Arrays.class, name("array"), lengthCell())
                    .build();
        }
        return method.addStatement("var elements = new $T[$L]", Entity.class, lengthCell())
                .beginControlFlow("for (int index = 0; index < elements.length; index++)")
                .addStatement("elements[index] = new $T($L[first + index])", Entity.class, name("array"))
                .endControlFlow()
                .addStatement("return elements")
                .build();
    }

    /** Zeroes up to the capacity and not up to the old length, since a new row holds whatever was there before. */
    private MethodSpec storeAll() {
        MethodSpec.Builder method = helper("store").addParameter(leaf.type(), "elements");
        if (holdsEntities()) {
            method.beginControlFlow("for (int index = 0; index < elements.length; index++)")
                    .addStatement("$L[first + index] = elements[index].id()", name("array"))
                    .endControlFlow();
        } else {
            method.addStatement("$T.arraycopy(elements, 0, $L, first, elements.length)", System.class, name("array"));
        }
        return method.addStatement(
                        "$T.fill($L, first + elements.length, first + $L, $L)",
                        Arrays.class,
                        name("array"),
                        leaf.capacity(),
                        zero())
                .addStatement("$L = elements.length", lengthCell())
                .build();
    }

    private MethodSpec.Builder accessor(String suffix, String javadoc) {
        return MethodSpec.methodBuilder(leaf.javaName() + suffix)
                .addJavadoc(javadoc + "\n", leaf.path())
                .addModifiers(PUBLIC)
                .addParameter(int.class, "row$");
    }

    private MethodSpec.Builder atIndex(String suffix, String javadoc) {
        return accessor(suffix, javadoc)
                .addParameter(int.class, "index")
                .addStatement("int length = $L", lengthCell())
                .addStatement("guard$$.hasElement(index, length, $S)", leaf.path());
    }

    private MethodSpec.Builder takeValue(MethodSpec.Builder method) {
        method.addParameter(elementType(), "value");
        return holdsEntities() ? method.addStatement("guard$$.entity(value)") : method;
    }

    private MethodSpec.Builder helper(String role) {
        return MethodSpec.methodBuilder(name(role))
                .addModifiers(PRIVATE)
                .addParameter(int.class, "row$")
                .addStatement("int first = $L", first());
    }

    private FieldSpec fold(String role, int field) {
        return FieldSpec.builder(Fold.class, name(role), PRIVATE, STATIC, FINAL)
                .initializer("BINDING$$.folds().placement($L)", field)
                .build();
    }

    private CodeBlock lengthCell() {
        return CodeBlock.of(
                "$L[$L.index(row$$, $L, guard$$)]", name("lengths"), name("LENGTH_FOLD"), name("placement"));
    }

    /** The stride is always the capacity. It goes through a fold all the same, for the row check of the checked mode. */
    private CodeBlock first() {
        return CodeBlock.of("$L.index(row$$, $L, guard$$)", name("FIRST_FOLD"), Fold.placement(leaf.capacity(), 0));
    }

    private CodeBlock zero() {
        return leaf.kind() == FieldKind.BOOLEAN ? CodeBlock.of("false") : CodeBlock.of("($T) 0", elementType());
    }

    private TypeName elementType() {
        return TypeName.get(leaf.kind().elementType());
    }

    private boolean holdsEntities() {
        return leaf.kind() == FieldKind.ENTITY;
    }

    private String name(String role) {
        return leaf.javaName() + "$" + role;
    }
}
