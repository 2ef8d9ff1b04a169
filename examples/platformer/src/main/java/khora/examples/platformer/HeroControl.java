package khora.examples.platformer;

import khora.api.ecs.Entity;
import khora.api.ecs.Links;
import khora.api.ecs.Query;
import khora.api.ecs.Row;
import khora.api.ecs.Scope;
import khora.api.ecs.World;
import khora.api.schedule.Frame;
import khora.api.schedule.Schedule;
import khora.examples.platformer.Data.Focus;
import khora.examples.platformer.Data.Hero;
import khora.examples.platformer.Data.Position;
import khora.examples.platformer.Data.Progress;
import khora.examples.platformer.Data.Raft;
import khora.examples.platformer.Data.Rides;

/** Runs and jumps, against the tiles and the rafts. */
final class HeroControl {
    /** A jump still works so long after leaving the ground, and so long before reaching it. */
    static final int GRACE_STEPS = 6;

    static final float HALF_WIDTH = 4;
    static final float HEIGHT = 14;
    static final float RAFT_HEIGHT = 6;

    private static final float RAFT_HALF_WIDTH = 16;
    private static final float RUN_SPEED = 105;
    private static final float JUMP_SPEED = 290;
    private static final float MAX_FALL_SPEED = 330;
    private static final float GRAVITY = 780;

    /** Letting go of the key makes her fall so much sooner. */
    private static final float SHORT_JUMP_FACTOR = 2.4f;

    /** Keeps an edge that touches a cell out of it. */
    private static final float SKIN = 0.01f;

    private final Controls controls;
    private final Sounds sounds;
    private final Levels levels;
    private final Query rafts;

    HeroControl(World world, Controls controls, Sounds sounds, Levels levels) {
        this.controls = controls;
        this.sounds = sounds;
        this.levels = levels;
        rafts = world.query().reads(Position.class).with(Raft.class).build();
    }

    void schedule(Schedule schedule) {
        Movers.playing(schedule, "hero")
                .writes(Hero.class, Position.class)
                .mayRead(Raft.class, Rides.class, Progress.class, Focus.class)
                .run((frame, block) ->
                        block.each(Hero.class, Position.class, (row, hero, at) -> move(frame, row, hero, at)));
    }

    private void move(Frame frame, Row row, Hero hero, Position at) {
        Levels.Level level = levels.current(row.block());
        float push = controls.right.strength() - controls.left.strength();
        float speedX = hero.speedX() + (push * RUN_SPEED - hero.speedX()) * (hero.airSteps() == 0 ? 0.25f : 0.14f);
        float gravity = hero.speedY() < 0 && !controls.jump.isDown() ? GRAVITY * SHORT_JUMP_FACTOR : GRAVITY;
        float speedY = Math.min(MAX_FALL_SPEED, hero.speedY() + gravity * frame.dt());
        int jumpSteps = jumpSteps(frame, hero);
        int airSteps = hero.airSteps() + 1;
        if (jumpSteps > 0 && hero.airSteps() < GRACE_STEPS) {
            speedY = -JUMP_SPEED;
            jumpSteps = 0;
            airSteps = GRACE_STEPS;
            sounds.play(sounds.jump, row.block(), at.x(), 1);
        }

        float x = at.x() + speedX * frame.dt();
        float side = x + Math.copySign(HALF_WIDTH, speedX);
        if (level.is("solid", side, at.y() - SKIN) || level.is("solid", side, at.y() - HEIGHT)) {
            x = Math.round(side / Levels.CELL) * Levels.CELL - Math.copySign(HALF_WIDTH + SKIN, speedX);
            speedX = 0;
        }
        float y = at.y() + speedY * frame.dt();
        Entity raft = speedY > 0 ? raftUnder(row.block(), x, at.y(), y) : Entity.NONE;
        float cellTop = (float) Math.floor(y / Levels.CELL) * Levels.CELL;
        if (!raft.equals(Entity.NONE)) {
            y = row.block().get(raft, Position.class).y() - RAFT_HEIGHT;
            speedY = airSteps = 0;
        } else if (speedY > 0
                && (touches(level, "solid", x, y) || (at.y() <= cellTop && touches(level, "plank", x, y)))) {
            y = cellTop;
            speedY = airSteps = 0;
        } else if (speedY < 0 && touches(level, "solid", x, y - HEIGHT)) {
            y = at.y();
            speedY = 0;
        }
        ride(row, raft);
        row.set(new Position(x, y));
        row.set(new Hero(speedX, speedY, push == 0 ? hero.facesLeft() : push < 0, airSteps, jumpSteps));
    }

    /** Returns for how many more steps she wants to jump. Letting go of the key takes an early press back. */
    private int jumpSteps(Frame frame, Hero hero) {
        if (controls.jump.wasPressed(frame)) {
            return GRACE_STEPS;
        }
        return controls.jump.wasReleased(frame) ? 0 : Math.max(0, hero.jumpSteps() - 1);
    }

    private static boolean touches(Levels.Level level, String type, float x, float y) {
        return level.is(type, x - HALF_WIDTH, y) || level.is(type, x + HALF_WIDTH, y);
    }

    /** Returns the raft whose deck her feet pass on their way down, if any. It may have risen a little to meet them. */
    private Entity raftUnder(Scope scope, float x, float fromY, float toY) {
        Entity[] found = {Entity.NONE};
        rafts.forEach(
                scope,
                block -> block.each(Position.class, (row, raft) -> {
                    float deck = raft.y() - RAFT_HEIGHT;
                    if (Math.abs(x - raft.x()) < RAFT_HALF_WIDTH + HALF_WIDTH && fromY <= deck + 2 && toY >= deck) {
                        found[0] = row.entity();
                    }
                }));
        return found[0];
    }

    private static void ride(Row row, Entity raft) {
        Links<RidesColumn> rides = row.block().links(RidesColumn.TYPE);
        int link = rides.firstFrom(row.entity());
        long before = link == Links.NONE ? Entity.NO_ID : rides.target(link);
        if (before != raft.id() && before != Entity.NO_ID) {
            row.block().commands().unlink(row.entity().id(), before, Rides.class);
        }
        if (before != raft.id() && !raft.equals(Entity.NONE)) {
            row.block().commands().link(row.entity(), raft, new Rides());
        }
    }
}
