package khora.codegen;

import com.palantir.javapoet.CodeBlock;
import com.palantir.javapoet.TypeName;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Stream;
import javax.annotation.processing.ProcessingEnvironment;
import javax.lang.model.element.Element;
import javax.lang.model.element.ElementKind;
import javax.lang.model.element.Modifier;
import javax.lang.model.element.RecordComponentElement;
import javax.lang.model.element.TypeElement;
import javax.lang.model.type.ArrayType;
import javax.lang.model.type.DeclaredType;
import javax.lang.model.type.ExecutableType;
import javax.lang.model.type.TypeKind;
import javax.lang.model.type.TypeMirror;
import javax.lang.model.type.WildcardType;
import javax.lang.model.util.ElementFilter;
import javax.lang.model.util.Elements;
import javax.lang.model.util.Types;
import khora.api.ecs.Capacity;
import khora.api.ecs.ComponentData;
import khora.api.ecs.Copied;
import khora.api.ecs.Default;
import khora.api.ecs.Entity;
import khora.api.ecs.Hot;
import khora.api.generated.DefaultValues;
import khora.api.generated.FieldKind;
import khora.api.generated.GeneratedNames;
import org.jspecify.annotations.Nullable;

/** Flattens one annotated record, refusing what cannot be stored with an error at the field concerned. */
final class RecordReader {
    /** Names that a field's accessors would share with methods that every column has. */
    private static final Set<String> RESERVED = Set.of("get", "set");

    /**
     * A generic record can nest itself for ever without repeating a type. The bound is low because the compiler's
     * time to compare two types doubles with each level of their arguments.
     */
    private static final int MAX_SELF_NESTING = 8;

    private static final Set<String> BOXES = Set.of(
            "java.lang.Boolean",
            "java.lang.Byte",
            "java.lang.Short",
            "java.lang.Character",
            "java.lang.Integer",
            "java.lang.Long",
            "java.lang.Float",
            "java.lang.Double");

    /** Thrown for a type that does not exist yet. If it never does, the compiler says so itself. */
    static final class Unresolved extends RuntimeException {
        private static final long serialVersionUID = 1;
    }

    private final Elements elements;
    private final Types types;
    private final TypeElement record;
    private final Deque<TypeMirror> enclosingRecords = new ArrayDeque<>();
    private final Map<String, String> pathByJavaName = new HashMap<>();
    private final Map<String, String> defaults = new LinkedHashMap<>();
    private final Map<String, CodeBlock> copiers = new LinkedHashMap<>();
    private int fields;

    RecordReader(ProcessingEnvironment environment, TypeElement record) {
        this.elements = environment.getElementUtils();
        this.types = environment.getTypeUtils();
        this.record = record;
    }

    ComponentRecord read() {
        if (record.getKind() != ElementKind.RECORD) {
            throw new UnstorableException(
                    record, "@ComponentData is for records. Declare " + record.getSimpleName() + " as one.");
        }
        if (!record.getTypeParameters().isEmpty()) {
            throw new UnstorableException(
                    record, "A component cannot have type parameters. Name a concrete type for each field.");
        }
        requireVisible(record, record);
        ComponentData options = record.getAnnotation(ComponentData.class);
        if (options.domain().isBlank()) {
            throw new UnstorableException(record, "The domain is blank. Name one, or leave it out for the default.");
        }
        enclosingRecords.push(record.asType());
        List<Member> members = new ArrayList<>();
        for (RecordComponentElement component : record.getRecordComponents()) {
            String name = component.getSimpleName().toString();
            members.add(annotatedMember(placeOf(component), name, component, component.asType(), false));
        }
        return new ComponentRecord(record, options, isPublic(record), members, defaults, copiers);
    }

    /** Reads a component of the record or of a nested one, with all its annotations. */
    private Member annotatedMember(
            Element place, String path, RecordComponentElement component, TypeMirror type, boolean insideHot) {
        boolean hot = insideHot || isHot(component);
        Capacity capacity = component.getAnnotation(Capacity.class);
        Member member = capacity == null
                ? member(place, path, type, hot)
                : inlineArray(place, path, type, hot, capacity.value());
        readDefault(place, component, member, type);
        if (component.getAnnotation(Copied.class) != null) {
            if (!(member instanceof Member.Leaf leaf)
                    || leaf.kind() != FieldKind.OBJECT
                    || leaf.objectType().equals(String.class.getName())) {
                throw new UnstorableException(
                        place,
                        path + " is not a mutable object, so there is nothing to copy. Drop @Copied"
                                + (member instanceof Member.Nested ? ", or put it on the record's own fields." : "."));
            }
            copiers.put(path, new CopierFinder(elements, types, record).find(place, path, component, type));
        }
        return member;
    }

    private Member inlineArray(Element place, String path, TypeMirror type, boolean hot, int capacity) {
        TypeMirror element = type instanceof ArrayType array ? array.getComponentType() : type;
        if (element.getKind() == TypeKind.ERROR) {
            throw new Unresolved();
        }
        boolean ofEntities =
                element.getKind() == TypeKind.DECLARED && className(element).equals(Entity.class.getName());
        if (type.getKind() != TypeKind.ARRAY
                || !(ofEntities || element.getKind().isPrimitive())) {
            throw new UnstorableException(
                    place,
                    path + " cannot have a capacity: only an array of primitives or of Entity can be stored inline."
                            + " Use such an array for each field of the elements, or make it a @Copied object.");
        }
        if (capacity < 1 || capacity > Capacity.MAX) {
            throw new UnstorableException(
                    place,
                    path + " cannot have the capacity " + capacity + ". Give it one from 1 to " + Capacity.MAX
                            + ", or make it a @Copied array of any length.");
        }
        countField(place, path);
        GeneratedNames.inlineAccessorsOf(path).forEach(name -> claim(place, name, path));
        FieldKind kind = ofEntities
                ? FieldKind.ENTITY
                : FieldKind.valueOf(element.getKind().name());
        return named(place, new Member.Leaf(path, kind, TypeName.get(type), hot, "", capacity));
    }

    private void readDefault(Element place, RecordComponentElement component, Member member, TypeMirror type) {
        Default declared = component.getAnnotation(Default.class);
        if (declared == null) {
            return;
        }
        if (!(member instanceof Member.Leaf leaf)) {
            throw new UnstorableException(
                    place, member.path() + " is a record, so it cannot have one default. Give its own fields theirs.");
        }
        boolean isString = leaf.objectType().equals(String.class.getName());
        if (leaf.isInlineArray() || leaf.kind() == FieldKind.ENTITY || (leaf.kind() == FieldKind.OBJECT && !isString)) {
            throw new UnstorableException(
                    place, leaf.path() + " cannot have a default: only a primitive, an enum or a String can have one.");
        }
        if (!isString) {
            List<String> constants = leaf.kind() != FieldKind.ENUM
                    ? List.of()
                    : types.asElement(type).getEnclosedElements().stream()
                            .filter(element -> element.getKind() == ElementKind.ENUM_CONSTANT)
                            .map(element -> element.getSimpleName().toString())
                            .toList();
            try {
                var _ = DefaultValues.bitsOf(declared.value(), leaf.kind().elementType(), constants);
            } catch (IllegalArgumentException e) {
                throw new UnstorableException(
                        place,
                        leaf.path() + " cannot have the default \"" + declared.value() + "\": " + e.getMessage() + ".");
            }
        }
        defaults.put(leaf.path(), declared.value());
    }

    private Member member(Element place, String path, TypeMirror type, boolean hot) {
        if (type.getKind() == TypeKind.ERROR) {
            throw new Unresolved();
        }
        if (type.getKind().isPrimitive()) {
            return leaf(place, path, FieldKind.valueOf(type.getKind().name()), type, hot);
        }
        requireVisible(place, type);
        if (!(type instanceof DeclaredType declared)) {
            return leaf(place, path, FieldKind.OBJECT, type, hot);
        }
        TypeElement element = (TypeElement) declared.asElement();
        String className = element.getQualifiedName().toString();
        if (BOXES.contains(className)) {
            throw new UnstorableException(
                    place, path + " would be boxed in every row. Use " + types.unboxedType(type) + ".");
        }
        if (className.equals(Entity.class.getName())) {
            return leaf(place, path, FieldKind.ENTITY, type, hot);
        }
        return switch (element.getKind()) {
            case RECORD -> nested(place, path, declared, hot);
            case ENUM -> {
                if (element.getEnclosedElements().stream().noneMatch(e -> e.getKind() == ElementKind.ENUM_CONSTANT)) {
                    throw new UnstorableException(
                            place, path + " is an enum without constants, so it can have no value.");
                }
                yield leaf(place, path, FieldKind.ENUM, type, hot);
            }
            default -> leaf(place, path, FieldKind.OBJECT, type, hot);
        };
    }

    private Member nested(Element place, String path, DeclaredType type, boolean hot) {
        TypeElement element = (TypeElement) type.asElement();
        List<TypeMirror> alike = enclosingRecords.stream()
                .filter(outer -> element.equals(types.asElement(outer)))
                .toList();
        if (alike.size() == MAX_SELF_NESTING || alike.stream().anyMatch(outer -> types.isSameType(outer, type))) {
            throw new UnstorableException(
                    place,
                    path + " nests " + element.getSimpleName()
                            + " inside itself, so it cannot be flattened. Refer to another entity with an Entity field.");
        }
        if (type.getTypeArguments().size() < element.getTypeParameters().size()) {
            throw new UnstorableException(place, path + " has no type argument. Name a concrete type.");
        }
        enclosingRecords.push(type);
        List<Member> members = new ArrayList<>();
        for (RecordComponentElement component : element.getRecordComponents()) {
            TypeMirror memberType = ((ExecutableType) types.asMemberOf(type, component.getAccessor())).getReturnType();
            if (memberType.getKind() == TypeKind.WILDCARD || memberType.getKind() == TypeKind.TYPEVAR) {
                throw new UnstorableException(
                        place, path + " has a wildcard for a type argument. Name a concrete type.");
            }
            members.add(annotatedMember(place, path + "." + component.getSimpleName(), component, memberType, hot));
        }
        enclosingRecords.pop();
        return named(place, new Member.Nested(path, TypeName.get(type), members));
    }

    private Member leaf(Element place, String path, FieldKind kind, TypeMirror type, boolean hot) {
        countField(place, path);
        String objectType = kind == FieldKind.OBJECT ? className(type) : "";
        return named(place, new Member.Leaf(path, kind, TypeName.get(type), hot, objectType, 0));
    }

    private void countField(Element place, String path) {
        if (++fields > ComponentData.MAX_FIELDS) {
            throw new UnstorableException(
                    place,
                    path + " is past the limit of " + ComponentData.MAX_FIELDS + " fields in a component. Split "
                            + record.getSimpleName() + " in two.");
        }
    }

    private Member named(Element place, Member member) {
        String name = member.javaName();
        if (RESERVED.contains(name) || name.contains("$")) {
            throw new UnstorableException(place, "A column keeps the name " + name + " for itself. Rename the field.");
        }
        claim(place, name, member.path());
        return member;
    }

    private void claim(Element place, String name, String path) {
        String other = pathByJavaName.putIfAbsent(name, path);
        if (other != null) {
            throw new UnstorableException(
                    place, path + " and " + other + " would both be called " + name + ". Rename one of them.");
        }
    }

    /** Returns what {@link Class#getTypeName()} will say of the erased type. */
    private String className(TypeMirror type) {
        return switch (type) {
            case ArrayType array -> className(array.getComponentType()) + "[]";
            case DeclaredType declared ->
                elements.getBinaryName((TypeElement) declared.asElement()).toString();
            default -> TypeName.get(type).toString();
        };
    }

    private void requireVisible(Element place, TypeMirror type) {
        if (type instanceof ArrayType array) {
            requireVisible(place, array.getComponentType());
        } else if (type instanceof DeclaredType declared) {
            requireVisible(place, declared.asElement());
            declared.getTypeArguments().forEach(argument -> requireVisible(place, argument));
        } else if (type instanceof WildcardType wildcard) {
            Stream.of(wildcard.getExtendsBound(), wildcard.getSuperBound())
                    .filter(Objects::nonNull)
                    .forEach(bound -> requireVisible(place, bound));
        }
    }

    private static void requireVisible(Element place, Element type) {
        for (Element at = type; at instanceof TypeElement; at = at.getEnclosingElement()) {
            if (at.getModifiers().contains(Modifier.PRIVATE)) {
                throw new UnstorableException(
                        place,
                        at.getSimpleName() + " is private, so the generated column cannot see it. Drop the modifier.");
            }
        }
    }

    private static boolean isPublic(@Nullable Element type) {
        return !(type instanceof TypeElement)
                || (type.getModifiers().contains(Modifier.PUBLIC) && isPublic(type.getEnclosingElement()));
    }

    private static boolean isHot(RecordComponentElement component) {
        return component.getAnnotation(Hot.class) != null;
    }

    /** The compiler knows the source position of a record's field, but not always that of its component. */
    private Element placeOf(RecordComponentElement component) {
        for (Element field : ElementFilter.fieldsIn(record.getEnclosedElements())) {
            if (field.getSimpleName().contentEquals(component.getSimpleName())) {
                return field;
            }
        }
        return component;
    }
}
