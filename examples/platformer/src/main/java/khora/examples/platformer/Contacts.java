package khora.examples.platformer;

import khora.api.ecs.Block;
import khora.api.ecs.Entity;
import khora.api.ecs.Links;
import khora.api.ecs.Row;
import khora.api.ecs.Scope;
import khora.api.schedule.Schedule;
import khora.examples.platformer.Data.Beetle;
import khora.examples.platformer.Data.Checkpoint;
import khora.examples.platformer.Data.Dazed;
import khora.examples.platformer.Data.Focus;
import khora.examples.platformer.Data.Follows;
import khora.examples.platformer.Data.Hero;
import khora.examples.platformer.Data.Item;
import khora.examples.platformer.Data.Position;
import khora.examples.platformer.Data.Progress;
import khora.examples.platformer.Data.Squashed;

/** What happens when the hero touches something, and how that wears off. */
final class Contacts {
    private static final int DAZED_STEPS = 75;
    static final int SQUASHED_STEPS = 25;

    /** Fireflies climb a pentatonic scale. */
    private static final float[] PITCHES = {1, 9 / 8f, 5 / 4f, 3 / 2f, 5 / 3f};

    private final Sounds sounds;
    private final Levels levels;

    Contacts(Sounds sounds, Levels levels) {
        this.sounds = sounds;
        this.levels = levels;
    }

    void schedule(Schedule schedule) {
        Movers.playing(schedule, "items")
                .writes(Item.class)
                .reads(Position.class)
                .unlinked(Follows.class)
                .mayRead(Follows.class, Focus.class)
                .mayWrite(Progress.class, Checkpoint.class)
                .run((_, block) -> block.each(Item.class, Position.class, this::touchItem));
        Movers.playing(schedule, "fights")
                .reads(Position.class)
                .with(Beetle.class)
                .without(Squashed.class)
                .mayRead(Progress.class, Focus.class, Dazed.class)
                .mayWrite(Hero.class)
                .run((_, block) -> block.each(Position.class, this::touchBeetle));
        Movers.playing(schedule, "falls")
                .writes(Position.class, Hero.class)
                .reads(Checkpoint.class)
                .mayRead(Progress.class)
                .run((_, block) -> block.each(Position.class, Checkpoint.class, this::checkFall));
        Movers.playing(schedule, "recover")
                .writes(Dazed.class)
                .run((_, block) -> block.each(Dazed.class, (row, dazed) -> {
                    row.set(new Dazed(dazed.steps() - 1));
                    if (dazed.steps() == 1) {
                        block.commands().remove(row.entity(), Dazed.class);
                    }
                }));
        Movers.playing(schedule, "vanish")
                .writes(Squashed.class)
                .run((_, block) -> block.each(Squashed.class, (row, squashed) -> {
                    row.set(new Squashed(squashed.steps() - 1));
                    if (squashed.steps() == 1) {
                        block.commands().despawn(row.entity());
                    }
                }));
    }

    private static boolean touchesHero(Scope scope, Position at, float halfWidth, float height) {
        Position hero = scope.get(scope.singleton(Progress.class).hero(), Position.class);
        return Math.abs(hero.x() - at.x()) < halfWidth + HeroControl.HALF_WIDTH
                && hero.y() > at.y() - height
                && hero.y() - HeroControl.HEIGHT < at.y();
    }

    private void touchItem(Row row, Item item, Position at) {
        Block block = row.block();
        boolean isSmall = item.kind() == Item.Kind.FIREFLY || item.kind() == Item.Kind.KEY;
        if (!touchesHero(block, at, 7, isSmall ? 16 : 72)) {
            return;
        }
        Progress p = block.singleton(Progress.class);
        switch (item.kind()) {
            case FIREFLY -> {
                block.commands().despawn(row.entity());
                block.setSingleton(new Progress(p.level(), p.fireflies() + 1, p.clock(), p.levelDone(), p.hero()));
                sounds.play(sounds.firefly, block, at.x(), PITCHES[p.fireflies() % PITCHES.length]);
            }
            case KEY -> {
                block.commands().link(row.entity(), p.hero(), new Follows());
                sounds.play(sounds.lamp, block, at.x(), 1.5f);
            }
            case LAMP -> {
                row.set(new Item(Item.Kind.LIT_LAMP));
                block.set(p.hero(), new Checkpoint(at.x(), at.y()));
                sounds.play(sounds.lamp, block, at.x(), 1);
            }
            case DOOR, LOCKED_DOOR -> {
                if (item.kind() == Item.Kind.DOOR
                        || block.links(FollowsColumn.TYPE).firstTo(p.hero()) != Links.NONE) {
                    block.setSingleton(new Progress(p.level(), p.fireflies(), p.clock(), true, p.hero()));
                }
            }
            case LIT_LAMP -> {}
        }
    }

    private void touchBeetle(Row row, Position at) {
        Block block = row.block();
        Entity entity = block.singleton(Progress.class).hero();
        Hero hero = block.get(entity, Hero.class);
        if (touchesHero(block, at, 6, 9) && hero.speedY() > 0) {
            block.commands().add(row.entity(), new Squashed(SQUASHED_STEPS));
            block.set(entity, hero.bouncing(250));
            sounds.play(sounds.stomp, block, at.x(), 1);
        } else if (touchesHero(block, at, 6, 9) && !block.has(entity, Dazed.class)) {
            block.commands().add(entity, new Dazed(DAZED_STEPS));
            float away = Math.copySign(260, block.get(entity, Position.class).x() - at.x());
            block.set(entity, new Hero(away, 0, hero.facesLeft(), 0, 0).bouncing(200));
            sounds.play(sounds.hurt, block, at.x(), 1);
        }
    }

    private void checkFall(Row row, Position at, Checkpoint checkpoint) {
        if (at.y() > Levels.HEIGHT + Levels.CELL
                || levels.current(row.block()).is("deadly", at.x(), at.y() - HeroControl.HEIGHT / 2)) {
            row.set(new Position(checkpoint.x(), checkpoint.y()));
            row.set(new Hero(0, 0, false, 0, 0));
            row.block().commands().add(row.entity(), new Dazed(DAZED_STEPS));
            sounds.play(sounds.hurt);
        }
    }
}
