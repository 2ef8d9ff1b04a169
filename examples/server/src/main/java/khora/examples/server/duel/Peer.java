package khora.examples.server.duel;

import java.util.ArrayList;
import java.util.List;
import java.util.function.IntSupplier;
import khora.api.ecs.EventReader;
import khora.api.ecs.Snapshot;
import khora.api.ecs.World;
import khora.api.game.Game;
import khora.api.game.GameContext;
import khora.api.schedule.Frame;
import khora.api.schedule.Phase;
import khora.api.schedule.Resimulator;
import khora.api.schedule.Schedule;
import khora.engine.Engine;
import khora.engine.EngineBuilder;

/**
 * One player's machine. It never waits for the other's input: it predicts that the last one holds, and when that turns out wrong
 * it goes back to a snapshot and runs the steps since then again.
 */
final class Peer implements AutoCloseable {
    /** How far it may run ahead of the other player's last known input. */
    private static final int MAX_AHEAD = 8;

    private final int player;
    private final IntSupplier controller;
    private final BadLink in;
    private final BadLink out;
    private final Engine engine;
    private final List<Integer> ownInputs = new ArrayList<>();
    private final List<Integer> otherInputs = new ArrayList<>();

    /** The world before each of the last steps, by the step's number modulo their count. */
    private final List<Snapshot> snapshots = new ArrayList<>();

    /** The hash before each step, as of that step's latest run. */
    private final List<Long> hashes = new ArrayList<>();

    private int acknowledged;
    private long firstMispredicted = Long.MAX_VALUE;
    private int rollbacks;
    private int stepsRunAgain;
    private int hitsShown;

    Peer(int player, EngineBuilder builder, IntSupplier controller, BadLink in, BadLink out) {
        this.player = player;
        this.controller = controller;
        this.in = in;
        this.out = out;
        engine = builder.game(new Game() {
                    @Override
                    public void setUp(GameContext context) {
                        addNetcode(context.world(), context.schedule());
                        Arena.setUp(context.world(), context.schedule(), Peer.this::input);
                        context.addAgent(new Collisions());
                    }

                    @Override
                    public void populate(GameContext context) {}
                })
                .start();
    }

    private void addNetcode(World world, Schedule schedule) {
        Resimulator resimulator = schedule.resimulator();
        schedule.system("correct").in(Phase.INPUT).runExclusive((_, _) -> {
            if (firstMispredicted < world.step()) {
                rollbacks++;
                resimulator.runFrom(snapshots.get((int) (firstMispredicted % (MAX_AHEAD + 1))));
            }
            firstMispredicted = Long.MAX_VALUE;
        });
        schedule.system("remember").runExclusive(this::remember);

        // This stands for a sound or a flash. It gets each hit once, however often the hit's step is run.
        EventReader<Arena.Hit, HitColumn> hits = world.reader("effects", HitColumn.TYPE);
        schedule.system("effects").in(Phase.UPDATE).runOnce((_, _) -> {
            while (hits.next()) {
                hitsShown++;
            }
        });
    }

    private void remember(Frame frame, World world) {
        int step = (int) world.step();
        if (step == snapshots.size() && step <= MAX_AHEAD) {
            snapshots.add(world.snapshot());
        } else {
            world.snapshot(snapshots.get(step % (MAX_AHEAD + 1)));
        }
        if (frame.isRerun()) {
            stepsRunAgain++;
            hashes.set(step, world.stateHash());
        } else {
            hashes.add(world.stateHash());
        }
    }

    private int input(int of, long step) {
        List<Integer> known = of == player ? ownInputs : otherInputs;
        return step < known.size() ? known.get((int) step) : known.isEmpty() ? 0 : known.getLast();
    }

    /** Exchanges packets, and runs a frame. The frame has no step if the other player has fallen too far behind. */
    void frame() {
        in.receive(this::receive);
        if (ownInputs.size() - otherInputs.size() < MAX_AHEAD) {
            ownInputs.add(controller.getAsInt());
            engine.step();
        } else {
            engine.frame(0);
        }
        out.send(new BadLink.Packet(
                acknowledged, List.copyOf(ownInputs.subList(acknowledged, ownInputs.size())), otherInputs.size()));
    }

    private void receive(BadLink.Packet packet) {
        acknowledged = Math.max(acknowledged, packet.acknowledged());
        for (int step = otherInputs.size();
                step < packet.firstStep() + packet.inputs().size();
                step++) {
            int input = packet.inputs().get(step - packet.firstStep());
            if (input != input(1 - player, step)) {
                firstMispredicted = Math.min(firstMispredicted, step);
            }
            otherInputs.add(input);
        }
    }

    /** Returns the hashes of the steps that no input can change any more. */
    List<Long> confirmedHashes() {
        return hashes.subList(0, Math.min(hashes.size(), otherInputs.size()));
    }

    boolean hasFailed() {
        return engine.hasGameFailed();
    }

    @Override
    public String toString() {
        return "player " + player + ": " + rollbacks + " rollbacks, " + stepsRunAgain + " steps run again, " + hitsShown
                + " hits shown";
    }

    @Override
    public void close() {
        engine.close();
    }
}
