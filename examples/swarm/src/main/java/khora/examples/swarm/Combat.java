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
import khora.examples.swarm.Data.Brute;
import khora.examples.swarm.Data.Bullet;
import khora.examples.swarm.Data.Hero;
import khora.examples.swarm.Data.Kill;
import khora.examples.swarm.Data.Position;
import khora.examples.swarm.Data.Score;
import khora.examples.swarm.Data.Vitals;

/** The systems for damage and scoring: bullets hurt enemies, and enemies hurt the hero. */
final class Combat {
    static final float HERO_HEALTH = 100;

    private static final float HEALING_PER_SECOND = 4;
    private static final float DAMAGE_PER_BITE = 0.5f;
    private static final float HERO_RADIUS = 12;
    private static final float BULLET_RADIUS = 5;
    private static final float FLASH_SECONDS = 0.12f;

    /**
     * How many volleys' worth of kills to reserve for one step. The average is at most one, but a pack that runs into
     * the bullets causes a burst.
     */
    private static final int VOLLEYS_PER_BURST = 8;

    private final EnemyGrid enemyGrid;
    private final EnemySpawner spawner;
    private final RecentDeaths recentDeaths;
    private final boolean revives;
    private final EventReader<Kill, KillColumn> kills;
    private final int[] struck = new int[Gun.HITS_PER_BULLET];
    private final int[] biting = new int[4 * EnemyGrid.PER_CELL];

    /** With {@code revives}, the hero comes back to life at once. Headless runs need that, since nobody can restart. */
    Combat(World world, EnemyGrid enemyGrid, EnemySpawner spawner, RecentDeaths recentDeaths, boolean revives) {
        this.recentDeaths = recentDeaths;
        this.revives = revives;
        this.enemyGrid = enemyGrid;
        this.spawner = spawner;
        this.kills = world.reader("score", KillColumn.TYPE);
    }

    void schedule(Schedule schedule) {
        // Only brutes survive a hit, so only they have a flash to fade.
        GameControls.whilePlaying(schedule, "recover")
                .writes(Vitals.class)
                .with(Brute.class)
                .parallel()
                .run(Combat::recover);
        GameControls.whilePlaying(schedule, "shoot")
                .writes(Bullet.class)
                .reads(Position.class)
                .mayWrite(Vitals.class)
                .mayRead(Arena.class)
                .uses(enemyGrid)
                .mutates(recentDeaths)
                .run(this::shoot);
        GameControls.whilePlaying(schedule, "bite")
                .mayWrite(Hero.class, Vitals.class, Score.class)
                .mayRead(Arena.class)
                .uses(enemyGrid)
                .mutates(recentDeaths)
                .runOnce(this::bite);
        // Events are delivered at a fence. Scoring has a later phase of its own, so that it sees this step's kills.
        Phase aftermath = schedule.addPhaseAfter(Phase.SIMULATE, "aftermath");
        GameControls.whilePlaying(schedule, "score")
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

    /** Reserves command space up front. The fight grows for about a minute, and the buffers would keep reallocating. */
    private static void reserveForBurst(Frame frame, Block block) {
        int population = block.readSingleton(ArenaColumn.TYPE).population(0);
        int deaths = VOLLEYS_PER_BURST * Gun.shots(population) * Gun.HITS_PER_BULLET;
        Commands commands = block.commands();
        commands.reserve(deaths * (EnemySpawner.COMMANDS_PER_DEATH + 1) + Gun.maxBullets(population, frame.dt()));
        commands.reserve(KillColumn.TYPE, deaths);
        EnemySpawner.reserveValues(commands, deaths);
    }

    private void shoot(Frame frame, Block block) {
        reserveForBurst(frame, block);
        PositionColumn p = block.read(PositionColumn.TYPE);
        BulletColumn bullets = block.write(BulletColumn.TYPE);
        for (int row = block.start(); row < block.end(); row++) {
            int hitsLeft = bullets.hitsLeft(row);
            int near = enemyGrid.grid().within(p.x(row), p.y(row), BULLET_RADIUS, EnemyGrid.PER_CELL, struck);
            for (int i = 0; i < near && hitsLeft > 0; i++) {
                hitsLeft -= wound(block, struck[i], 1, true) ? 1 : 0;
            }
            bullets.set(row, bullets.life(row) - frame.dt(), hitsLeft);
            if (hitsLeft == 0 || bullets.life(row) <= 0) {
                block.commands().despawn(block.entity(row));
            }
        }
    }

    /** An enemy that reaches the hero bites once and dies. */
    private void bite(Frame frame, Scope scope) {
        scope.commands().reserve(biting.length * EnemySpawner.COMMANDS_PER_DEATH);
        EnemySpawner.reserveValues(scope.commands(), biting.length);
        HeroColumn hero = scope.writeSingleton(HeroColumn.TYPE);
        if (hero.health(0) <= 0) {
            return;
        }
        float health = Math.min(HERO_HEALTH, hero.health(0) + HEALING_PER_SECOND * frame.dt());
        int near = enemyGrid.grid().within(hero.x(0), hero.y(0), HERO_RADIUS, EnemyGrid.PER_CELL, biting);
        for (int i = 0; i < near; i++) {
            health -= wound(scope, biting[i], Float.MAX_VALUE, false) ? DAMAGE_PER_BITE : 0;
        }
        hero.health(0, Math.max(0, health));
        if (health <= 0) {
            ScoreColumn score = scope.writeSingleton(ScoreColumn.TYPE);
            score.deaths(0, score.deaths(0) + 1);
        }
    }

    /** Damages an enemy, and replaces it if it dies. Returns false if it had already died in this step. */
    private boolean wound(Scope scope, int item, float damage, boolean scores) {
        long enemy = enemyGrid.entity(item);
        Lookup<VitalsColumn> lookup = scope.lookup(VitalsColumn.TYPE);
        int row = lookup.find(enemy);
        VitalsColumn vitals = lookup.write();
        if (vitals.health(row) <= 0) {
            return false;
        }
        vitals.set(row, vitals.health(row) - damage, FLASH_SECONDS);
        if (vitals.health(row) <= 0) {
            EnemyType type = EnemyType.of(scope, enemy);
            spawner.replace(scope, enemy, type);
            recentDeaths.add(enemyGrid.grid().x(item), enemyGrid.grid().y(item));
            if (scores) {
                scope.commands().send(KillColumn.TYPE).points(0, type.points);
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
