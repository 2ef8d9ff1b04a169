package khora.examples.platformer;

import khora.api.ecs.Block;
import khora.api.ecs.Links;
import khora.api.ecs.Row;
import khora.api.schedule.Schedule;
import khora.api.schedule.SystemBuilder;
import khora.examples.platformer.Data.Beetle;
import khora.examples.platformer.Data.Focus;
import khora.examples.platformer.Data.Follows;
import khora.examples.platformer.Data.Hero;
import khora.examples.platformer.Data.Position;
import khora.examples.platformer.Data.Progress;
import khora.examples.platformer.Data.Raft;
import khora.examples.platformer.Data.Rides;
import khora.examples.platformer.Data.Squashed;

/** Moves what the player does not steer: rafts with their riders, beetles, a key that follows, and the camera. */
final class Movers {
    private static final int RAFT_PERIOD = 300;
    private static final float BEETLE_REACH = 7;

    private Movers() {}

    static void schedule(Schedule schedule, Levels levels) {
        playing(schedule, "clock").mayWrite(Progress.class).runOnce((_, scope) -> {
            Progress p = scope.singleton(Progress.class);
            scope.setSingleton(new Progress(p.level(), p.fireflies(), p.clock() + 1, p.levelDone(), p.hero()));
        });
        playing(schedule, "rafts")
                .reads(Raft.class)
                .writes(Position.class)
                .mayRead(Rides.class, Progress.class)
                .run((_, block) -> block.each(Raft.class, Position.class, Movers::swing));
        playing(schedule, "beetles")
                .writes(Beetle.class, Position.class)
                .without(Squashed.class)
                .mayRead(Progress.class)
                .run((frame, block) -> block.each(
                        Beetle.class,
                        Position.class,
                        (row, beetle, at) -> walk(row, beetle, at, levels.current(block), frame.dt())));
        playing(schedule, "followers")
                .writes(Position.class)
                .linked(Follows.class)
                .mayRead(Follows.class)
                .run((_, block) -> block.each(Position.class, Movers::follow));
        playing(schedule, "camera")
                .reads(Hero.class, Position.class)
                .mayWrite(Focus.class)
                .run((_, block) -> block.each(Hero.class, Position.class, (_, hero, at) -> {
                    Focus focus = block.singleton(Focus.class);
                    block.setSingleton(new Focus(
                            towards(focus.x(), at.x() + (hero.facesLeft() ? -24 : 24), 0.06f),
                            towards(focus.y(), at.y() - 24, 0.05f)));
                }));
    }

    static SystemBuilder playing(Schedule schedule, String name) {
        return schedule.system(name).inModes(Platformer.PLAYING);
    }

    private static void swing(Row row, Raft raft, Position before) {
        Block block = row.block();
        // StrictMath gives the same bits on every machine, which a replay needs.
        float share = (float) (1
                        - StrictMath.cos(
                                2 * Math.PI * block.singleton(Progress.class).clock() / RAFT_PERIOD))
                / 2;
        Position now = new Position(raft.startX() + share * raft.reachX(), raft.startY() + share * raft.reachY());
        row.set(now);
        Links<RidesColumn> rides = block.links(RidesColumn.TYPE);
        for (int link = rides.firstTo(row.entity()); link != Links.NONE; link = rides.nextTo(link)) {
            Position rider = block.get(rides.source(link), Position.class);
            block.set(
                    rides.source(link),
                    new Position(rider.x() + now.x() - before.x(), now.y() - HeroControl.RAFT_HEIGHT));
        }
    }

    /** A beetle turns at a wall, at thorns and at a drop. */
    private static void walk(Row row, Beetle beetle, Position at, Levels.Level level, float seconds) {
        float ahead = at.x() + Math.copySign(BEETLE_REACH, beetle.speed());
        boolean hasFloor = level.is("solid", ahead, at.y() + 1) || level.is("plank", ahead, at.y() + 1);
        if (!hasFloor || level.is("solid", ahead, at.y() - 1) || level.is("deadly", ahead, at.y() - 1)) {
            row.set(new Beetle(-beetle.speed()));
        } else {
            row.set(new Position(at.x() + beetle.speed() * seconds, at.y()));
        }
    }

    private static void follow(Row row, Position at) {
        Links<FollowsColumn> follows = row.block().links(FollowsColumn.TYPE);
        Position leader = row.block().get(follows.target(follows.firstFrom(row.entity())), Position.class);
        row.set(new Position(towards(at.x(), leader.x(), 0.07f), towards(at.y(), leader.y() - 16, 0.07f)));
    }

    private static float towards(float from, float to, float share) {
        return from + (to - from) * share;
    }
}
