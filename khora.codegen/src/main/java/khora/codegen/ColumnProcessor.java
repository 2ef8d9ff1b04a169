package khora.codegen;

import java.io.IOException;
import java.lang.annotation.AnnotationTypeMismatchException;
import java.lang.annotation.IncompleteAnnotationException;
import java.util.HashMap;
import java.util.LinkedHashSet;
import java.util.Map;
import java.util.Set;
import javax.annotation.processing.AbstractProcessor;
import javax.annotation.processing.RoundEnvironment;
import javax.lang.model.SourceVersion;
import javax.lang.model.element.Element;
import javax.lang.model.element.TypeElement;
import javax.lang.model.util.ElementFilter;
import khora.api.ecs.ComponentData;

/** Writes {@code XColumn} beside each record {@code X} that is annotated with {@link ComponentData}. */
public final class ColumnProcessor extends AbstractProcessor {
    private final Map<String, String> recordByColumn = new HashMap<>();

    /** Records that mention a type or a constant which another processor may yet generate. If none does, the compiler says so. */
    private final Set<String> waiting = new LinkedHashSet<>();

    /** Called by the compiler. */
    public ColumnProcessor() {}

    @Override
    public Set<String> getSupportedAnnotationTypes() {
        return Set.of(ComponentData.class.getName());
    }

    @Override
    public SourceVersion getSupportedSourceVersion() {
        return SourceVersion.latestSupported();
    }

    @Override
    public boolean process(Set<? extends TypeElement> annotations, RoundEnvironment round) {
        Set<TypeElement> records = new LinkedHashSet<>();
        waiting.forEach(name -> records.add(processingEnv.getElementUtils().getTypeElement(name)));
        waiting.clear();
        records.addAll(ElementFilter.typesIn(round.getElementsAnnotatedWith(ComponentData.class)));
        for (TypeElement record : records) {
            try {
                generate(record);
            } catch (UnstorableException refusal) {
                processingEnv.getMessager().printError(refusal.getMessage(), refusal.element());
            } catch (RecordReader.Unresolved | AnnotationTypeMismatchException | IncompleteAnnotationException _) {
                waiting.add(record.getQualifiedName().toString());
            }
        }
        return false;
    }

    private void generate(TypeElement record) {
        ComponentRecord component = new RecordReader(processingEnv, record).read();
        String qualifiedName = record.getQualifiedName().toString();
        String other = recordByColumn.putIfAbsent(component.column().canonicalName(), qualifiedName);
        if (other != null && !other.equals(qualifiedName)) {
            throw new UnstorableException(
                    record,
                    other + " already generates " + component.column().simpleName()
                            + " in this package. Rename one of the two records.");
        }
        try {
            new ColumnWriter(component).file().writeTo(processingEnv.getFiler());
        } catch (IOException e) {
            throw cannotWrite(record, component, e);
        }
    }

    private static UnstorableException cannotWrite(Element record, ComponentRecord component, IOException cause) {
        return new UnstorableException(record, "Cannot write " + component.column() + ": " + cause.getMessage());
    }
}
