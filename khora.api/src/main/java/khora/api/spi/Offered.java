package khora.api.spi;

import khora.api.settings.Settings;

/**
 * An extension, with who offers it. Two are equal if they are the same offer, whatever the service's own idea of
 * equality: a plugin's code is not to run by surprise.
 *
 * @param source the symbolic name of its bundle
 * @param ranking its OSGi service ranking
 * @param settings those of its bundle
 * @param <T> the extension point
 */
public record Offered<T>(String source, int ranking, T service, Settings settings) {
    @Override
    public boolean equals(Object other) {
        return other instanceof Offered<?> that
                && service == that.service
                && ranking == that.ranking
                && source.equals(that.source);
    }

    @Override
    public int hashCode() {
        return System.identityHashCode(service);
    }

    @Override
    public String toString() {
        return source;
    }
}
