package khora.codegen;

import static java.util.Objects.requireNonNull;

import com.palantir.javapoet.CodeBlock;
import com.palantir.javapoet.TypeName;
import java.util.stream.Stream;
import javax.lang.model.element.Element;
import javax.lang.model.element.ExecutableElement;
import javax.lang.model.element.Modifier;
import javax.lang.model.element.RecordComponentElement;
import javax.lang.model.element.TypeElement;
import javax.lang.model.type.ArrayType;
import javax.lang.model.type.DeclaredType;
import javax.lang.model.type.ExecutableType;
import javax.lang.model.type.TypeMirror;
import javax.lang.model.util.ElementFilter;
import javax.lang.model.util.Elements;
import javax.lang.model.util.Types;
import khora.api.ecs.Copied;

/** Finds the method that copies the objects of a {@link Copied} field, for the column of a component record. */
record CopierFinder(Elements elements, Types types, TypeElement record) {
    /** Returns a lambda from an object to its copy, or refuses the field. */
    CodeBlock find(Element place, String path, RecordComponentElement field, TypeMirror type) {
        String name = field.getAnnotation(Copied.class).value();
        TypeName typeName = TypeName.get(type);
        if (!name.isEmpty()) {
            TypeElement owner = (TypeElement) requireNonNull(field.getEnclosingElement());
            if (callable(owner, name).noneMatch(method -> copiesItsArgument(method, type))) {
                throw new UnstorableException(
                        place,
                        path + " cannot be copied, since " + owner.getSimpleName() + " has no method \"static " + type
                                + " " + name + "(" + type + ")\" that its column can call. Declare one that is not"
                                + " private and has no throws clause.");
            }
            return CodeBlock.of("value$$ -> $T.$L(($T) value$$)", types.erasure(owner.asType()), name, typeName);
        }
        if (type instanceof ArrayType array
                && array.getComponentType().getKind().isPrimitive()) {
            return CodeBlock.of("value$$ -> (($T) value$$).clone()", typeName);
        }
        if (type instanceof DeclaredType declared
                && callable((TypeElement) declared.asElement(), "copy")
                        .anyMatch(method -> copiesItself(method, declared))) {
            return CodeBlock.of("value$$ -> (($T) value$$).copy()", typeName);
        }
        throw new UnstorableException(
                place,
                path + " cannot be copied, since " + type + " has no method copy() that returns one. Give it that, or"
                        + " name a static method of the record, as in @Copied(\"copyOf\").");
    }

    private Stream<ExecutableElement> callable(TypeElement owner, String name) {
        return ElementFilter.methodsIn(elements.getAllMembers(owner)).stream()
                .filter(method -> method.getSimpleName().contentEquals(name)
                        && method.getThrownTypes().isEmpty()
                        && isVisible(method));
    }

    private boolean isVisible(ExecutableElement method) {
        return method.getModifiers().contains(Modifier.PUBLIC)
                || (!method.getModifiers().contains(Modifier.PRIVATE)
                        && elements.getPackageOf(method).equals(elements.getPackageOf(record)));
    }

    private boolean copiesItsArgument(ExecutableElement method, TypeMirror type) {
        return method.getModifiers().contains(Modifier.STATIC)
                && method.getParameters().size() == 1
                && isA(type, method.getParameters().getFirst().asType())
                && isA(method.getReturnType(), type);
    }

    private boolean copiesItself(ExecutableElement method, DeclaredType type) {
        return !method.getModifiers().contains(Modifier.STATIC)
                && method.getParameters().isEmpty()
                && isA(((ExecutableType) types.asMemberOf(type, method)).getReturnType(), type);
    }

    private boolean isA(TypeMirror type, TypeMirror wanted) {
        return types.isAssignable(types.erasure(type), types.erasure(wanted));
    }
}
