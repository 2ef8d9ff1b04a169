package khora.ecs;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import khora.api.ecs.Commands;
import khora.api.ecs.ComponentData;
import khora.api.ecs.Entity;
import khora.api.ecs.Links;
import khora.api.ecs.Query;
import khora.api.ecs.Relation;
import khora.api.ecs.Snapshot;
import khora.api.ecs.Storage;
import khora.api.ecs.Template;
import khora.api.ecs.World;
import khora.ecs.TestComponents.Frozen;
import khora.ecs.TestComponents.Health;
import khora.ecs.TestComponents.Likes;
import khora.ecs.TestComponents.Needs;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class RelationsTest extends WorldFixture {
    @Relation
    @ComponentData(storage = Storage.TRANSIENT)
    record Sees() {}

    @Relation(onTargetDespawn = Relation.Policy.DESPAWN_SOURCE)
    @ComponentData(storage = Storage.TRANSIENT)
    record Haunts() {}

    @Relation
    @ComponentData
    record Guards(Entity against) {}

    @TempDir
    Path folder;

    private final Entity ann = world.spawn();
    private final Entity bob = world.spawn();
    private final Entity cat = world.spawn();
    private final Links<LikesColumn> likes = world.links(LikesColumn.TYPE);

    private static List<Long> targets(Links<?> links, Entity source) {
        List<Long> targets = new ArrayList<>();
        for (int link = links.firstFrom(source.id()); link != Links.NONE; link = links.nextFrom(link)) {
            targets.add(links.target(link));
        }
        return targets;
    }

    @Test
    void linkingAgainOverwritesTheValueAndKeepsThePlace() {
        world.link(ann, cat, new Likes(1, "soft"));
        world.link(ann, bob, new Likes(2, null));
        world.link(ann, cat, new Likes(3, "purrs"));

        assertThat(targets(likes, ann)).containsExactly(cat.id(), bob.id());
        assertThat(likes.read().get(likes.find(ann.id(), cat.id()))).isEqualTo(new Likes(3, "purrs"));
        assertThat(likes.find(cat.id(), ann.id())).isEqualTo(Links.NONE);
    }

    @Test
    void aStaleIdHasNoLinksEvenWhenItsIndexIsUsedAgain() {
        world.despawn(bob);
        Entity heir = world.spawn();
        world.link(heir, ann, new Likes(1, ""));
        world.link(ann, heir, new Likes(1, ""));

        assertThat(List.of(likes.firstFrom(bob.id()), likes.firstTo(bob.id()), likes.find(ann.id(), bob.id())))
                .containsOnly(Links.NONE);
        assertThat(world.unlink(bob, ann, Likes.class)).isFalse();
        assertThatThrownBy(() -> world.link(ann, bob, new Likes(1, ""))).hasMessageContaining("is not alive");
    }

    @Test
    void aLoopMayRemoveTheLinkThatItHasLeft() {
        List.of(ann, bob, cat).forEach(target -> world.link(ann, target, new Likes(0, "")));
        for (int link = likes.firstFrom(ann.id()), next; link != Links.NONE; link = next) {
            next = likes.nextFrom(link);
            world.unlink(ann.id(), likes.target(link), Likes.class);
        }

        assertThat(targets(likes, ann)).isEmpty();
        assertThatThrownBy(() -> likes.nextFrom(0)).hasMessageContaining("0 is not a link of Likes");
        assertThatThrownBy(() -> likes.target(Links.NONE)).hasMessageContaining("Check for Links.NONE");
    }

    @Test
    void aCascadeGoesRoundACycleOnceAndHooksStillSeeTheLinks() {
        Entity kitten = world.spawn();
        world.setParent(kitten, cat);
        world.link(bob, ann, new Needs());
        world.link(cat, bob, new Needs());
        world.link(ann, cat, new Needs());
        List<String> seen = new ArrayList<>();
        world.onDespawn(id -> seen.add(
                new Entity(id) + " needed " + (world.links(NeedsColumn.TYPE).firstTo(id) != Links.NONE)));

        world.despawn(ann);

        assertThat(seen)
                .containsExactly(
                        ann + " needed true", bob + " needed true", kitten + " needed false", cat + " needed false");
    }

    @ParameterizedTest
    @ValueSource(booleans = {true, false})
    void aDeferredLinkToADyingTargetEndsAlikeInEitherOrder(boolean despawnFirst) {
        Commands commands = world.commands();
        if (despawnFirst) {
            commands.despawn(ann);
        }
        commands.link(bob, ann, new Needs());
        commands.link(cat, ann, new Likes(1, ""));
        commands.despawn(ann);
        world.flush();

        assertThat(world.isAlive(bob)).isFalse();
        assertThat(world.isAlive(cat)).isTrue();
        assertThat(targets(likes, cat)).isEmpty();
    }

    @Test
    void commandsTakeProvisionalIdsAtBothEndsAndInTheValue() {
        Commands commands = world.commands();
        long guard = commands.spawn(new Health(1));
        long enemy = commands.spawn(new Frozen());
        commands.link(guard, ann.id(), GuardsColumn.TYPE).against(0, enemy);
        commands.link(ann.id(), guard, new Likes(1, ""));
        commands.link(ann.id(), enemy, new Likes(1, ""));
        commands.unlink(ann.id(), enemy, Likes.class);
        world.flush();

        Links<GuardsColumn> guards = world.links(GuardsColumn.TYPE);
        int link = guards.firstTo(ann.id());
        assertThat(targets(likes, ann)).containsExactly(guards.source(link));
        assertThat(world.has(guards.read().against(link), Frozen.class)).isTrue();
    }

    @Test
    void queriesPickByLinks() {
        Query fans = world.query().linked(Likes.class, cat).build();
        Query loners = world.query().unlinked(Likes.class).build();
        assertThat(fans.count()).isZero();
        world.link(ann, cat, new Likes(0, ""));
        world.link(bob, ann, new Likes(0, ""));

        assertThat(TestComponents.visit(fans)).containsExactly(ann.id());
        assertThat(TestComponents.visit(loners)).containsExactly(cat.id());
        world.despawn(cat);
        assertThat(TestComponents.visit(fans)).isEmpty();
        assertThat(TestComponents.visit(loners)).containsExactly(ann.id());
    }

    @Test
    void aRelationIsNoComponentAndAComponentNoRelation() {
        List<Runnable> asComponent = List.of(
                () -> world.add(ann, new Needs()),
                () -> world.spawn(new Needs()),
                () -> world.commands().add(ann, new Needs()),
                () -> world.query().build().addToAll(new Needs()),
                () -> world.query().with(Needs.class).build());
        List<Runnable> asRelation = List.of(
                () -> world.link(ann, bob, new Frozen()),
                () -> world.commands().link(ann, bob, new Frozen()),
                () -> world.links(FrozenColumn.TYPE),
                () -> world.query().linked(Frozen.class).build());

        assertThat(asComponent)
                .allSatisfy(misuse -> assertThatThrownBy(misuse::run).hasMessageContaining("Needs is a relation"));
        assertThat(asRelation)
                .allSatisfy(misuse -> assertThatThrownBy(misuse::run).hasMessageContaining("Frozen is not a relation"));
        assertThatThrownBy(() -> world.link(ann, bob, new Haunts())).hasMessageContaining("may not despawn sources");
    }

    @Test
    void theHashFollowsValuesAndBothOrdersAndNotTransientLinks() {
        Snapshot blank = world.snapshot();
        List<Long> hashes = new ArrayList<>();
        for (List<Entity> ends : List.of(
                List.of(ann, cat, bob, cat),
                List.of(bob, cat, ann, cat),
                List.of(cat, ann, cat, bob),
                List.of(cat, bob, cat, ann))) {
            for (int much = 0; much < 2; much++) {
                world.link(ends.get(0), ends.get(1), new Likes(0, ""));
                world.link(ends.get(2), ends.get(3), new Likes(much, ""));
                hashes.add(world.stateHash());
                world.restore(blank);
            }
        }
        hashes.add(world.stateHash());
        world.link(ann, bob, new Sees());

        assertThat(hashes).doesNotHaveDuplicates().endsWith(world.stateHash());
    }

    @Test
    void aWorldThatLacksTheRecordKeepsTheLinksAndTheirPolicy() throws IOException {
        world.link(bob, ann, new Needs());
        world.link(cat, ann, new Sees());
        world.save(folder.resolve("a.sav"));
        try (World other = Worlds.create()) {
            other.load(folder.resolve("a.sav"));
            assertThat(other.stateHash()).isEqualTo(world.stateHash());
            other.despawn(ann);

            assertThat(other.isAlive(bob)).isFalse();
            assertThat(other.entityCount()).isOne();
        }
    }

    @Test
    void linkingAndUnlinkingMoveTheEpoch() {
        long before = world.epoch("social");
        world.link(ann, bob, new Needs());
        long linked = world.epoch("social");
        world.despawn(ann);

        assertThat(List.of(before, linked, world.epoch("social"))).doesNotHaveDuplicates();
    }

    @Test
    void aSteadyFrameOfLinksAllocatesNothing() {
        Snapshot snapshot = world.snapshot();
        long bytes = Allocation.leastOf(() -> {
            world.commands().link(ann.id(), bob.id(), LikesColumn.TYPE).much(0, 1);
            world.flush();
            Links<LikesColumn> links = world.links(LikesColumn.TYPE);
            links.write().much(links.firstTo(bob.id()), 2);
            world.snapshot(snapshot);
            world.unlink(ann.id(), bob.id(), Likes.class);
            world.restore(snapshot);
        });

        assertThat(bytes).isZero();
        assertThat(likes.read().much(likes.firstFrom(ann.id()))).isEqualTo(2);
    }

    @ParameterizedTest
    @ValueSource(booleans = {true, false})
    void aLongChainAndAWideStarCascadeWithoutRecursion(boolean chain) {
        Template blank = world.template();
        Needs needs = new Needs();
        long target = ann.id();
        for (int i = 0; i < 200_000; i++) {
            long source = world.spawn(blank);
            world.link(source, target, needs);
            target = chain ? source : target;
        }

        world.despawn(ann);

        assertThat(world.entityCount()).isEqualTo(2);
    }

    @Test
    void aWriteThroughAKeptColumnRewinds() {
        world.link(ann, bob, new Likes(1, ""));
        LikesColumn kept = likes.write();
        Snapshot before = world.snapshot();

        kept.set(likes.find(ann, bob), new Likes(99, ""));
        world.restore(before);

        assertThat(likes.read().get(likes.find(ann, bob))).isEqualTo(new Likes(1, ""));
    }

    @Test
    void theCheckedModeRefusesAColumnThatNewLinksHaveMovedAndAForeignHandle() {
        try (World checked = Worlds.builder().checks(true).build();
                World other = Worlds.builder().checks(true).build()) {
            Entity hub = checked.spawn();
            checked.link(hub, hub, new Likes(1, ""));
            LikesColumn kept = checked.links(LikesColumn.TYPE).write();
            for (int i = 0; i < 20; i++) {
                checked.link(hub, checked.spawn(), new Likes(1, ""));
            }
            Entity foreign = other.spawn();

            assertThatThrownBy(() -> kept.get(0)).hasMessageContaining("past a new link");
            assertThatThrownBy(() -> checked.commands().despawn(foreign)).hasMessageContaining("of another world");
        }
    }

    @Test
    void aCopyKeepsTheOrderOfTheLinksToIt() {
        world.link(bob, cat, new Likes(1, ""));
        world.link(ann, cat, new Likes(2, ""));
        try (World other = Worlds.create()) {
            Map<Entity, Entity> copies = other.copyFrom(world);

            Links<LikesColumn> copied = other.links(LikesColumn.TYPE);
            assertThat(copied.source(copied.firstTo(copies.get(cat))))
                    .isEqualTo(copies.get(bob).id());
        }
    }

    @Test
    void treatingARelationAsAComponentSaysWhatToUse() {
        assertThatThrownBy(() -> world.remove(ann, Likes.class)).hasMessageContaining("Use link, unlink");
        assertThatThrownBy(() -> world.get(ann, Likes.class)).hasMessageContaining("Use link, unlink");
        assertThatThrownBy(() -> world.onAdd(Likes.class, _ -> {})).hasMessageContaining("Use link, unlink");
    }
}
