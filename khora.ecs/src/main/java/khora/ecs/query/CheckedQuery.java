package khora.ecs.query;

import java.util.function.Consumer;
import khora.api.ecs.Block;
import khora.api.ecs.Entity;
import khora.api.ecs.Query;
import khora.api.ecs.Scope;
import khora.ecs.access.MisuseChecks;

/** A query in the checked mode, which refuses to run while another thread is using its world. */
record CheckedQuery(Query query, MisuseChecks checks) implements Query {
    @Override
    public void forEach(Consumer<Block> body) {
        checks.run("forEach", () -> query.forEach(body));
    }

    @Override
    public void addToAll(Record value) {
        checks.run("addToAll", () -> query.addToAll(value));
    }

    @Override
    public void removeFromAll(Class<? extends Record> component) {
        checks.run("removeFromAll", () -> query.removeFromAll(component));
    }

    @Override
    public void despawnAll() {
        checks.run("despawnAll", () -> query.despawnAll());
    }

    @Override
    public void sort(SortKeys keys) {
        checks.run("sort", () -> query.sort(keys));
    }

    @Override
    public void sortGradually(long turn, int maxRows, SortKeys keys) {
        checks.run("sortGradually", () -> query.sortGradually(turn, maxRows, keys));
    }

    @Override
    public void forEach(Scope scope, Consumer<Block> body) {
        query.forEach(scope, body);
    }

    @Override
    public boolean matches(Entity entity) {
        return query.matches(entity);
    }

    @Override
    public boolean matches(long entity) {
        return query.matches(entity);
    }

    @Override
    public int count() {
        return query.count();
    }

    @Override
    public long entityAt(int position) {
        return query.entityAt(position);
    }

    @Override
    public void close() {
        query.close();
    }
}
