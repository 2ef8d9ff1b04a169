package khora.examples.platformer;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.nio.file.Path;
import java.util.Comparator;
import java.util.EnumMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.PriorityQueue;
import java.util.Queue;
import java.util.Set;
import java.util.stream.IntStream;
import khora.api.ecs.Links;
import khora.api.ecs.Query;
import khora.api.ecs.Snapshot;
import khora.api.ecs.World;
import khora.api.game.Key;
import khora.engine.Engine;
import khora.examples.platformer.Data.Hero;
import khora.examples.platformer.Data.Item;
import khora.examples.platformer.Data.MenuState;
import khora.examples.platformer.Data.Options;
import khora.examples.platformer.Data.Position;
import khora.examples.platformer.Data.Progress;
import org.junit.jupiter.api.Assertions;
import org.junit.jupiter.api.AutoClose;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Tag;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class PlatformerTest {
    private static final List<Key> MOVES = List.of(Key.LEFT, Key.RIGHT, Key.SPACE);

    @TempDir
    Path folder;

    @AutoClose
    private Engine engine;

    private World world;

    @BeforeEach
    void start() {
        engine = Engine.builder()
                .game(new Platformer())
                .dataFolder(folder)
                .workers(1)
                .start();
        world = engine.world();
        engine.step();
    }

    private void tap(Key... keys) {
        for (Key key : keys) {
            engine.input().key(key, true);
            engine.input().key(key, false);
            run(3);
        }
    }

    private void run(int steps) {
        IntStream.range(0, steps).forEach(_ -> engine.step());
        assertThat(engine.hasGameFailed()).isFalse();
    }

    private Position hero() {
        return world.get(world.singleton(Progress.class).hero(), Position.class);
    }

    @Test
    void everyFileOfTheGameIsRead() {
        Sounds sounds = new Sounds(null);

        assertThat(Art.FONT.problems()).isEmpty();
        assertThat(List.of(
                        sounds.jump, sounds.firefly, sounds.stomp, sounds.hurt, sounds.lamp, sounds.door, sounds.blip))
                .allMatch(sound -> sound.problem().isEmpty() && sound.frames() > 0);
        assertThat(new Levels().count()).isEqualTo(3);
    }

    @Test
    void aGamepadStartsTheGameWalksAndPausesItByBeingUnplugged() {
        tap(Key.PAD_A);
        float start = hero().x();
        engine.input().gamepadKey(0, Key.PAD_LEFT_STICK_RIGHT, 0.6f);
        run(60);
        engine.input().disconnectGamepad(0);
        run(2);

        assertThat(hero().x() - start).isBetween(40f, 60f);
        assertThat(engine.schedule().mode()).isEqualTo(Platformer.PAUSED);
    }

    @Test
    void aSavedGameContinuesInTheLanguageChosenSince() {
        tap(Key.ENTER);
        engine.input().key(Key.RIGHT, true);
        run(30);
        engine.input().key(Key.RIGHT, false);
        run(60);
        tap(Key.ESCAPE, Key.DOWN, Key.ENTER);
        float saved = hero().x();
        engine.close();

        start();
        tap(Key.DOWN, Key.DOWN, Key.ENTER, Key.UP, Key.ENTER);

        assertThat(hero().x()).isCloseTo(saved, within(0.01f));
        assertThat(world.singleton(Options.class).language()).isEqualTo(Language.RUSSIAN);
    }

    @Test
    void lettingGoOfAGamepadsBackButtonChangesTheLanguage() {
        engine.input().gamepadKey(0, Key.PAD_BACK, 1);
        run(2);
        Language before = world.singleton(Options.class).language();
        engine.input().gamepadKey(0, Key.PAD_BACK, 0);
        run(2);

        assertThat(world.singleton(Options.class).language()).isEqualTo(before.next());
    }

    @ParameterizedTest
    @ValueSource(booleans = {true, false})
    void aPressJustBeforeSheLandsCountsOnlyWhileItIsHeld(boolean held) {
        tap(Key.ENTER);
        run(30);
        float ground = hero().y();
        tap(Key.SPACE);
        while (world.get(world.singleton(Progress.class).hero(), Hero.class).speedY() < 0 || hero().y() < ground - 8) {
            run(1);
        }
        engine.input().key(Key.SPACE, true);
        run(1);
        engine.input().key(Key.SPACE, held);
        run(10);

        assertThat(hero().y() < ground).isEqualTo(held);
    }

    @Test
    void withoutASaveTheTitleSaysSo() {
        tap(Key.DOWN, Key.ENTER);

        assertThat(world.singleton(MenuState.class).message()).isEqualTo("no_save");
    }

    /** Searches for a way, by trying every choice of keys for a few steps from the state that is nearest to the next goal. */
    @ParameterizedTest
    @Tag("slow")
    @ValueSource(ints = {0, 1, 2})
    void everyLevelCanBeFinished(int level) {
        record State(Snapshot snapshot, double distance) {}
        tap(Key.ENTER);
        new Levels().enter(world, level, 0);
        Queue<State> open = new PriorityQueue<>(Comparator.comparingDouble(State::distance));
        open.add(new State(world.snapshot(), 0));
        Set<List<Integer>> seen = new HashSet<>();
        while (!open.isEmpty()) {
            Snapshot from = open.remove().snapshot();
            for (int keys : new int[] {0, 1, 2, 5, 6}) {
                world.restore(from);
                engine.input().key(Key.SPACE, false);
                run(
                        world.get(world.singleton(Progress.class).hero(), Hero.class)
                                                .airSteps()
                                        == 0
                                ? 1
                                : 0);
                for (int move = 0; move < MOVES.size(); move++) {
                    engine.input().key(MOVES.get(move), (keys >> move & 1) != 0);
                }
                run(12);
                Progress progress = world.singleton(Progress.class);
                if (progress.level() > level || progress.levelDone()) {
                    return;
                }
                boolean hasKey = world.links(FollowsColumn.TYPE).firstTo(progress.hero()) != Links.NONE;
                if (seen.add(List.of(
                        (int) hero().x() / 12, (int) hero().y() / 12, progress.clock() % 300 / 25, hasKey ? 1 : 0))) {
                    open.add(new State(world.snapshot(), distanceToGoal(hasKey)));
                }
            }
        }
        Assertions.fail("There is no way through level " + level);
    }

    private double distanceToGoal(boolean hasKey) {
        Map<Item.Kind, Position> places = new EnumMap<>(Item.Kind.class);
        try (Query items = world.query().reads(Item.class, Position.class).build()) {
            items.each(Item.class, Position.class, (_, item, at) -> places.put(item.kind(), at));
        }
        Position goal = places.getOrDefault(Item.Kind.DOOR, places.get(hasKey ? Item.Kind.LOCKED_DOOR : Item.Kind.KEY));
        return Math.hypot(goal.x() - hero().x(), goal.y() - hero().y()) + (hasKey ? 0 : 10_000);
    }
}
