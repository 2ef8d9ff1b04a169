package khora.ecs;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.file.Path;
import java.util.List;
import khora.api.ecs.ComponentData;
import khora.api.ecs.Default;
import khora.api.ecs.Entity;
import khora.api.ecs.Links;
import khora.api.ecs.Relation;
import khora.api.ecs.SaveException;
import khora.api.ecs.Snapshot;
import khora.api.ecs.World;
import khora.api.spi.HostedWorld;
import khora.api.spi.TypeSwap;
import khora.ecs.TestComponents.Temper;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Links that meet another version of their record, and saves whose links are damaged. */
class RelationMigrationTest extends WorldFixture {
    enum Calmless {
        AFRAID,
        ANGRY
    }

    @Relation(onTargetDespawn = Relation.Policy.DESPAWN_SOURCE)
    @ComponentData(name = "bond")
    record Bond(Temper temper) {}

    @Relation
    @ComponentData(name = "bond")
    record NewBond(Calmless temper, @Default("5") int years) {}

    private final Entity ann = world.spawn();
    private final Entity bob = world.spawn();

    private TypeSwap release(Class<?> leaving, List<Class<?>> arriving) {
        TypeSwap swap = ((HostedWorld) world).swapTypes(leaving::equals, arriving::contains, arriving);
        swap.release();
        return swap;
    }

    private NewBond bondOf(Entity source) {
        Links<NewBondColumn> bonds = world.links(NewBondColumn.TYPE);
        return bonds.read().get(bonds.firstFrom(source.id()));
    }

    @Test
    void aSwapMigratesLinksAndTheirSnapshotsAndTakesTheNewPolicy() {
        world.link(bob, ann, new Bond(Temper.CALM));
        world.link(ann, bob, new Bond(Temper.ANGRY));
        world.unlink(bob, ann, Bond.class);
        Snapshot before = world.snapshot();

        release(Bond.class, List.of(NewBond.class)).admit();

        assertThat(bondOf(ann)).isEqualTo(new NewBond(Calmless.ANGRY, 5));
        world.despawn(bob);
        assertThat(world.isAlive(ann)).isTrue();
        world.restore(before);
        assertThat(bondOf(ann)).isEqualTo(new NewBond(Calmless.ANGRY, 5));
    }

    @Test
    void aSwapThatWouldLoseALinksValueIsRefusedAndUndone() {
        world.link(ann, bob, new Bond(Temper.CALM));
        long hash = world.stateHash();
        TypeSwap swap = release(Bond.class, List.of(NewBond.class));

        assertThatThrownBy(swap::admit).hasMessageContaining("bond.temper holds CALM");
        swap.undo();

        assertThat(world.stateHash()).isEqualTo(hash);
        assertThat(world.links(BondColumn.TYPE).firstTo(bob.id())).isNotEqualTo(Links.NONE);
    }

    @Test
    void thePolicyHoldsWhileThePluginIsAway() {
        world.link(ann, bob, new Bond(Temper.CALM));
        release(Bond.class, List.of()).admit();

        world.despawn(bob);

        assertThat(world.isAlive(ann)).isFalse();
    }

    /** The offset counts from the number of links, which the pairs and then the targets' order follow. */
    @ParameterizedTest
    @CsvSource({
        "0, 2000000000, is corrupt",
        "4, 7, a dead entity has a link",
        "8, -1, a dead entity has a link",
        "12, 0, a link is there twice",
        "20, 2, the order of a relation's links is damaged",
        "24, 0, the order of a relation's links is damaged"
    })
    void damagedLinksAreRefusedAndChangeNothing(int offset, int value, String message, @TempDir Path folder)
            throws IOException {
        world.link(ann, bob, new Bond(Temper.CALM));
        world.link(bob, bob, new Bond(Temper.CALM));
        Path file = folder.resolve("a.sav");
        world.save(file);
        ByteBuffer links = ByteBuffer.allocate(5 * Integer.BYTES).order(ByteOrder.LITTLE_ENDIAN);
        links.asIntBuffer().put(new int[] {2, 0, 1, 1, 1});
        SaveDamage.overwrite(file, links.array(), offset, SaveDamage.littleEndian(value));
        long hash = world.stateHash();

        assertThatThrownBy(() -> world.load(file))
                .isInstanceOf(SaveException.class)
                .hasMessageContaining(message);
        assertThat(world.stateHash()).isEqualTo(hash);
    }

    @ComponentData(name = "bond")
    record PlainBond(Temper temper) {}

    @Test
    void linksDoNotLoadAsComponentsNorComponentsAsLinks(@TempDir Path folder) throws IOException {
        world.link(ann, bob, new Bond(Temper.CALM));
        world.save(folder.resolve("links.sav"));
        try (World plain = Worlds.create()) {
            plain.spawn(new PlainBond(Temper.CALM));
            plain.save(folder.resolve("plain.sav"));

            assertThatThrownBy(() -> plain.load(folder.resolve("links.sav")))
                    .hasMessageContaining("bond was a relation");
            assertThatThrownBy(() -> plain.copyFrom(world)).hasMessageContaining("bond was a relation");
            assertThatThrownBy(() -> world.load(folder.resolve("plain.sav")))
                    .hasMessageContaining("bond has become a relation");
        }
    }

    @Test
    void aSwapThatEndsARelationIsRefused() {
        world.link(ann, bob, new Bond(Temper.CALM));

        TypeSwap swap = release(Bond.class, List.of(PlainBond.class));

        assertThatThrownBy(swap::admit).hasMessageContaining("bond was a relation");
        swap.undo();
    }
}
