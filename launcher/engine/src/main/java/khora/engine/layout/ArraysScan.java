package khora.engine.layout;

import java.io.IOException;
import java.io.InputStream;
import java.lang.classfile.ClassFile;
import java.lang.classfile.ClassModel;
import java.lang.classfile.CodeElement;
import java.lang.classfile.CodeModel;
import java.lang.classfile.constantpool.ClassEntry;
import java.lang.classfile.constantpool.MemberRefEntry;
import java.lang.classfile.constantpool.PoolEntry;
import java.lang.classfile.instruction.ConstantInstruction;
import java.lang.classfile.instruction.InvokeInstruction;
import java.util.ArrayList;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.stream.Stream;
import java.util.stream.StreamSupport;
import khora.api.ecs.Terms;
import org.slf4j.LoggerFactory;

/**
 * Reads from class files, before any of their code has run, which components they pass to {@link Terms#arrays}. A wrong answer
 * costs only time.
 */
public final class ArraysScan {
    private ArraysScan() {}

    /** Returns the class names of the records. */
    public static Set<String> of(ClassLoader loader, Set<String> classNames) {
        Set<String> records = new HashSet<>();
        for (String name : classNames) {
            try (InputStream in = loader.getResourceAsStream(name.replace('.', '/') + ".class")) {
                if (in != null) {
                    scan(ClassFile.of().parse(in.readAllBytes()), records);
                }
            } catch (IOException | IllegalArgumentException | IllegalStateException e) {
                LoggerFactory.getLogger(ArraysScan.class).debug("{} could not be read", name, e);
            }
        }
        return records;
    }

    private static void scan(ClassModel type, Set<String> records) {
        if (constantsOf(type).anyMatch(entry -> entry instanceof MemberRefEntry method && isArrays(method))) {
            type.methods().forEach(method -> method.code().ifPresent(code -> scan(type, code, records)));
        }
    }

    /** A call's arguments are the class literals since the call before it. Without any, every class that the file names may be one. */
    private static void scan(ClassModel type, CodeModel code, Set<String> records) {
        List<PoolEntry> literals = new ArrayList<>();
        for (CodeElement element : code) {
            if (element instanceof ConstantInstruction.LoadConstantInstruction load
                    && load.constantEntry() instanceof ClassEntry literal) {
                literals.add(literal);
            } else if (element instanceof InvokeInstruction call) {
                if (isArrays(call.method())) {
                    (literals.isEmpty() ? constantsOf(type) : literals.stream())
                            .filter(ClassEntry.class::isInstance)
                            .forEach(entry -> records.add(
                                    ((ClassEntry) entry).asInternalName().replace('/', '.')));
                }
                literals.clear();
            }
        }
    }

    private static Stream<PoolEntry> constantsOf(ClassModel type) {
        return StreamSupport.stream(type.constantPool().spliterator(), false);
    }

    private static boolean isArrays(MemberRefEntry method) {
        return method.name().equalsString("arrays")
                && method.owner().asInternalName().startsWith("khora/api/");
    }
}
