package khora.codegen;

import com.palantir.javapoet.TypeName;
import java.util.List;
import java.util.stream.Stream;
import khora.api.generated.FieldKind;
import khora.api.generated.GeneratedNames;

/** A component of a record: a stored field, or a nested record of further members. */
sealed interface Member {
    /** Returns the names of the record components that lead here, joined by dots. */
    String path();

    /** Returns the stored fields at and below this member. */
    Stream<Leaf> leaves();

    /** Returns the name of the record's accessor for this member. */
    default String simpleName() {
        return path().substring(path().lastIndexOf('.') + 1);
    }

    /** Returns the path in camel case: {@code velocityX} for {@code velocity.x}. */
    default String javaName() {
        return GeneratedNames.accessorOf(path());
    }

    /**
     * A stored field or an inline array.
     *
     * @param kind what the field, or each element of the inline array, holds
     * @param objectType the class name of an object field's erased type
     * @param capacity that of an inline array, and otherwise 0
     */
    record Leaf(String path, FieldKind kind, TypeName type, boolean hot, String objectType, int capacity)
            implements Member {
        boolean isInlineArray() {
            return capacity > 0;
        }

        @Override
        public Stream<Leaf> leaves() {
            return Stream.of(this);
        }
    }

    /** A record that is flattened into its parent. */
    record Nested(String path, TypeName type, List<Member> members) implements Member {
        @Override
        public Stream<Leaf> leaves() {
            return members.stream().flatMap(Member::leaves);
        }
    }
}
