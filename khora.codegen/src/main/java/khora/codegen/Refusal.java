package khora.codegen;

import javax.lang.model.element.Element;

/** Something that cannot be stored, to be reported as a compile error at its element. */
final class Refusal extends RuntimeException {
    private static final long serialVersionUID = 1;

    private final transient Element element;

    Refusal(Element element, String message) {
        super(message, null, false, false);
        this.element = element;
    }

    Element element() {
        return element;
    }
}
