package khora.examples.swarm;

import khora.api.ecs.Block;
import khora.api.ecs.Commands;
import khora.api.ecs.EventReader;
import khora.api.ecs.Lookup;
import khora.api.ecs.Scope;
import khora.api.ecs.World;
import khora.api.schedule.Frame;
import khora.api.schedule.Phase;
import khora.api.schedule.Schedule;
import khora.examples.swarm.Data.Arena;
import khora.examples.swarm.Data.Bullet;
import khora.examples.swarm.Data.Hero;
import khora.examples.swarm.Data.Kill;
import khora.examples.swarm.Data.Position;
import khora.examples.swarm.Data.Score;
import khora.examples.swarm.Data.Vitals;

/** Bullets hurt enemies, enemies hurt the hero, and the score follows. */
final class Combat {
    static final float HERO_HEALTH = 100;

    private static final float HEALING_PER_SECOND = 4;
    private static final float DAMAGE_PER_BITE = 0.5f;
    private static final float HERO_RADIUS = 12;
    private static final float BULLET_RADIUS = 5;
    private static final float FLASH_SECONDS = 0.12f;

    /** On average a step can kill only what one volley can. A pack that runs into the bullets brings a burst. */
    private static final int VOLLEYS_PER_BURST = 8;

    private final Crowd crowd;
    private final Horde horde;
    private final Deaths fallen;
    private final boolean revives;
    private final EventReader<Kill, KillColumn> kills;
    private final int[] struck = new int[Gun.HITS_PER_BULLET];
    private final int[] biting = new int[4 * Crowd.PER_CELL];

    /** With nobody at the keyboard to start again, the hero gets up at once. */
    Combat(World world, Crowd crowd, Horde horde, Deaths fallen, boolean revives) {
        this.fallen = fallen;
        this.revives = revives;
        this.crowd = crowd;
        this.horde = horde;
        this.kills = world.reader("score", KillColumn.TYPE);
    }

    void schedule(Schedule schedule) {
        Session.whilePlaying(schedule, "recover")
                .writes(Vitals.class)
                .parallel()
                .run(Combat::recover);
        Session.whilePlaying(schedule, "shoot")
                .writes(Bullet.class)
                .reads(Position.class)
                .mayWrite(Vitals.class)
                .mayRead(Arena.class)
                .uses(crowd)
                .mutates(fallen)
                .run(this::shoot);
        Session.whilePlaying(schedule, "bite")
                .mayWrite(Hero.class, Vitals.class, Score.class)
                .mayRead(Arena.class)
                .uses(crowd)
                .mutates(fallen)
                .runOnce(this::bite);
        // Events arrive at a fence, and a phase ends with one.
        Phase aftermath = schedule.addPhaseAfter(Phase.SIMULATE, "aftermath");
        Session.whilePlaying(schedule, "score")
                .in(aftermath)
                .mayWrite(Score.class, Hero.class)
                .runOnce(this::score);
    }

    private static void recover(Frame frame, Block block) {
        VitalsColumn vitals = block.write(VitalsColumn.TYPE);
        for (int row = block.start(); row < block.end(); row++) {
            vitals.flash(row, Math.max(0, vitals.flash(row) - frame.dt()));
        }
    }

    /** The fight grows for a minute or so, and the command buffers would grow with it. */
    private static void reserveForBurst(Frame frame, Block block) {
        int population = block.readSingleton(ArenaColumn.TYPE).population(0);
        int deaths = VOLLEYS_PER_BURST * Gun.shots(population) * Gun.HITS_PER_BULLET;
        Commands commands = block.commands();
        commands.reserve(deaths * (Horde.COMMANDS_PER_DEATH + 1) + Gun.mostBullets(population, frame.dt()));
        commands.reserve(KillColumn.TYPE, deaths);
        Horde.reserveValues(commands, deaths);
    }

    private void shoot(Frame frame, Block block) {
        reserveForBurst(frame, block);
        PositionColumn p = block.read(PositionColumn.TYPE);
        BulletColumn bullets = block.write(BulletColumn.TYPE);
        for (int row = block.start(); row < block.end(); row++) {
            int hitsLeft = bullets.hitsLeft(row);
            int near = crowd.grid().within(p.x(row), p.y(row), BULLET_RADIUS, Crowd.PER_CELL, struck);
            for (int i = 0; i < near && hitsLeft > 0; i++) {
                hitsLeft -= wound(block, struck[i], 1, true) ? 1 : 0;
            }
            bullets.set(row, bullets.life(row) - frame.dt(), hitsLeft);
            if (hitsLeft == 0 || bullets.life(row) <= 0) {
                block.commands().despawn(block.entity(row));
            }
        }
    }

    /** An enemy that reaches the hero bites once and is spent. */
    private void bite(Frame frame, Scope scope) {
        scope.commands().reserve(biting.length * Horde.COMMANDS_PER_DEATH);
        Horde.reserveValues(scope.commands(), biting.length);
        HeroColumn hero = scope.writeSingleton(HeroColumn.TYPE);
        if (hero.health(0) <= 0) {
            return;
        }
        float health = Math.min(HERO_HEALTH, hero.health(0) + HEALING_PER_SECOND * frame.dt());
        int near = crowd.grid().within(hero.x(0), hero.y(0), HERO_RADIUS, Crowd.PER_CELL, biting);
        for (int i = 0; i < near; i++) {
            health -= wound(scope, biting[i], Float.MAX_VALUE, false) ? DAMAGE_PER_BITE : 0;
        }
        hero.health(0, Math.max(0, health));
        if (health <= 0) {
            ScoreColumn score = scope.writeSingleton(ScoreColumn.TYPE);
            score.deaths(0, score.deaths(0) + 1);
        }
    }

    /** Returns false if the enemy died earlier in this step. */
    private boolean wound(Scope scope, int item, float damage, boolean scores) {
        long enemy = crowd.entity(item);
        Lookup<VitalsColumn> lookup = scope.lookup(VitalsColumn.TYPE);
        int row = lookup.find(enemy);
        VitalsColumn vitals = lookup.write();
        if (vitals.health(row) <= 0) {
            return false;
        }
        vitals.set(row, vitals.health(row) - damage, FLASH_SECONDS);
        if (vitals.health(row) <= 0) {
            Breed breed = Breed.of(scope, enemy);
            horde.replace(scope, enemy, breed);
            fallen.add(crowd.grid().x(item), crowd.grid().y(item));
            if (scores) {
                scope.commands().send(KillColumn.TYPE).points(0, breed.points);
            }
        }
        return true;
    }

    private void score(Frame frame, Scope scope) {
        ScoreColumn score = scope.writeSingleton(ScoreColumn.TYPE);
        while (kills.next()) {
            score.points(0, score.points(0) + kills.column().points(kills.row()));
        }
        score.best(0, Math.max(score.best(0), score.points(0)));
        HeroColumn hero = scope.writeSingleton(HeroColumn.TYPE);
        if (revives && hero.health(0) <= 0) {
            hero.health(0, HERO_HEALTH);
            score.points(0, 0);
        }
    }
}
