package khora.codegen;

import com.palantir.javapoet.ClassName;
import com.palantir.javapoet.CodeBlock;
import java.util.List;
import java.util.Map;
import javax.lang.model.element.TypeElement;
import khora.api.ecs.ComponentData;
import khora.api.generated.GeneratedNames;

/** A record that was found storable, with all that its column is written from. */
record ComponentRecord(
        TypeElement element,
        ComponentData options,
        boolean isPublic,
        List<Member> members,
        Map<String, String> defaults,
        Map<String, CodeBlock> copiers) {
    ClassName type() {
        return ClassName.get(element);
    }

    ClassName column() {
        return ClassName.get(type().packageName(), GeneratedNames.columnOf(type().simpleName()));
    }

    String stableName() {
        return options.name().isEmpty() ? element.getQualifiedName().toString() : options.name();
    }

    List<Member.Leaf> leaves() {
        return members.stream().flatMap(Member::leaves).toList();
    }
}
