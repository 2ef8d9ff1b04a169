import org.jspecify.annotations.NullMarked;

/** The annotation processor that turns a component record into its column accessor. */
@NullMarked
@SuppressWarnings("requires-automatic")
module khora.codegen {
    requires com.palantir.javapoet;
    requires java.compiler;
    requires khora.api;

    provides javax.annotation.processing.Processor with
            khora.codegen.ColumnProcessor;
}
