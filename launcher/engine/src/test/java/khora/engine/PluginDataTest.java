package khora.engine;

import static org.assertj.core.api.Assertions.assertThat;

import com.sun.management.ThreadMXBean;
import java.io.IOException;
import java.lang.management.ManagementFactory;
import java.lang.management.MemoryPoolMXBean;
import java.lang.management.MemoryType;
import java.lang.ref.Reference;
import java.util.ArrayList;
import java.util.List;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import sample.Probe;

class PluginDataTest extends EngineFixture {
    private static final String CODEC = """
            public void codecs(Agent.Codecs codecs) {
                codecs.set(Coded.class, new Codec<Coded>() {
                    public void write(Coded v, DataOutput out) throws IOException { out.writeInt(v.n); }
                    public Coded read(DataInput in) throws IOException { Coded c = new Coded(); c.n = in.readInt(); return c; }
                });
            }
            static class Coded { int n = 7; public String toString() { return "coded" + n; } }
            static class Bare { public String toString() { return "bare"; } }
            """;

    private static final String FIELDS = "int age, Coded coded, Bare bare, String word";

    /** An agent that gives the hero a component once, and shows its value in every frame. */
    private static Jar marking(String fields, String arguments, String more) {
        return Jar.agent(
                        "mark",
                        "mark",
                        CODEC + "@ComponentData record Mark(" + fields + ") {} @ComponentData record Ping(int n) {}",
                        """
                        Probe.SEEN.put("loader", new java.lang.ref.WeakReference<>(getClass().getClassLoader()));
                        Query marked = c.query().changed(Mark.class).build();
                        EventReader<Ping, PingColumn> pings = c.reader("mark", PingColumn.TYPE);
                        c.schedule().system("give").with(Total.class).without(Mark.class).run((f, b) -> b.commands().add(b.entity(b.start()), new Mark(%s)));
                        c.schedule().system("show").reads(Mark.class).run((f, b) -> {
                            Probe.SEEN.put("mark", b.read(MarkColumn.TYPE).get(b.start()).toString());
                            Probe.SEEN.merge("framesShown", 1L, (sum, one) -> (Long) sum + 1);
                            b.commands().send(new Ping(1));
                            while (pings.next()) {}
                        });
                        %s""".formatted(arguments, more))
                .importing("sample");
    }

    private static Jar first() {
        return marking(FIELDS, "41, new Coded(), new Bare(), \"hi\"", "");
    }

    private Object mark() {
        Probe.SEEN.remove("mark");
        playUntil(() -> Probe.SEEN.containsKey("mark"));
        return Probe.SEEN.get("mark");
    }

    @BeforeEach
    void startWithTheFirstVersion() throws IOException {
        drop("mark.jar", first());
        start();
        assertThat(mark()).isEqualTo("Mark[age=41, coded=coded7, bare=bare, word=hi]");
    }

    @Test
    void dataSurvivesAReplacementByFieldName() throws IOException {
        drop(
                "mark.jar",
                marking("String word, float added, Bare bare, Coded coded, int age", "null, 1, null, null, 0", ""));
        await("plugin.started", 2);

        assertThat(mark()).isEqualTo("Mark[word=hi, added=0.0, bare=null, coded=coded7, age=41]");
    }

    @Test
    void aChangedFieldTypeOrAFailedJoinRejectsTheReplacementAndLosesNothing() throws IOException {
        long framesNotShown = engine.frames() - (Long) Probe.SEEN.get("framesShown");
        drop("mark.jar", marking("float age", "0", ""));
        assertThat(awaitReason("plugin.rejected", 1)).contains("Mark.age was int and is now float");
        drop("mark.jar", marking("long other", "0", "throw new IllegalStateException(\"boom\");"));
        assertThat(awaitReason("plugin.rejected", 2)).contains("could not join", "boom");

        assertThat(Probe.SEEN.get("framesShown"))
                .as("the old agent has run in every frame since")
                .isEqualTo(engine.frames() - framesNotShown);
        assertThat(mark()).isEqualTo("Mark[age=41, coded=coded7, bare=bare, word=hi]");
        assertThat(report().get("failedFrames").asInt()).isZero();
    }

    @Test
    void theDataOfARemovedBundleSleepsThroughASaveAndReturnsWithIt() throws IOException {
        engine.world().save(folder.resolve("awake.sav"));
        delete("mark.jar");
        await("plugin.stopped", 1);
        engine.world().save(folder.resolve("dormant.sav"));

        for (String save : List.of("dormant.sav", "awake.sav")) {
            engine.close();
            engine = builder().load(folder.resolve(save)).start();
            engine.step();
            drop("mark.jar", marking(FIELDS, "0, null, null, null", ""));
            assertThat(mark()).isEqualTo("Mark[age=41, coded=coded7, bare=null, word=hi]");
            delete("mark.jar");
        }
    }

    private static Jar breeding(String version, String system) {
        return Jar.agent("herd", "herd", "@ComponentData record Cow(double weight, double age) {}", """
                        Probe.SEEN.put("herd", new java.lang.ref.WeakReference<>(getClass().getClassLoader()));
                        c.onRestore(scope -> {});
                        c.onAdd(Cow.class, (scope, entity) -> {});
                        boolean[] done = {false};
                        c.schedule().system("breed").runOnce((f, s) -> { if (!done[0]) { done[0] = true; %s } });
                        """.formatted(
                                system))
                .importing("sample")
                .version(version);
    }

    @Test
    void aSwapCopiesNoRowsAndFreesAVersionThatHasSpawned() throws IOException {
        // No other system may issue commands, which would take the place of the first version's.
        delete("mark.jar");
        await("plugin.stopped", 1);
        int cows = 300_000;
        drop(
                "herd.jar",
                breeding("1.0.0", "for (int i = 0; i < " + cows + "; i++) s.commands().spawn(new Cow(i, 0));"));
        playUntil(() -> engine.world().entityCount() > cows);
        Reference<?> first = (Reference<?>) Probe.SEEN.get("herd");
        ThreadMXBean threads = (ThreadMXBean) ManagementFactory.getThreadMXBean();
        drop("herd.jar", breeding("1.0.1", ""));

        long before = threads.getCurrentThreadAllocatedBytes();
        playUntil(() -> Probe.SEEN.get("herd") != first);

        assertThat(threads.getCurrentThreadAllocatedBytes() - before).isLessThan((long) cows * Double.BYTES);
        playUntil(() -> {
            System.gc();
            return first.refersTo(null);
        });
    }

    /** With -Dkhora.reloads=1000 this is the soak. */
    @Test
    void everyOldClassLoaderIsCollectedAndMemoryLevelsOff() throws IOException {
        int reloads = Integer.getInteger("khora.reloads", 20);
        List<Reference<?>> loaders = new ArrayList<>();
        long[] halfway = {};
        for (int version = 1; version <= reloads; version++) {
            Object old = Probe.SEEN.get("loader");
            loaders.add((Reference<?>) old);
            drop("mark.jar", first().header("Bundle-Version", "1.0." + version));
            playUntil(() -> Probe.SEEN.get("loader") != old);
            if (version == reloads / 2 || version == reloads) {
                playUntil(() -> {
                    System.gc();
                    return loaders.stream().allMatch(loader -> loader.refersTo(null));
                });
                halfway = version == reloads ? halfway : heapAndMetaspace();
            }
        }
        long[] end = heapAndMetaspace();

        assertThat(mark()).isEqualTo("Mark[age=41, coded=coded7, bare=null, word=hi]");
        assertThat(report().get("failedFrames").asInt()).isZero();
        assertThat(end[0] - halfway[0]).as("growth of the heap").isLessThan(2 << 20);
        assertThat(end[1] - halfway[1]).as("growth of the metaspace").isLessThan(2 << 20);
    }

    private static long[] heapAndMetaspace() {
        List<MemoryPoolMXBean> pools = ManagementFactory.getMemoryPoolMXBeans();
        return new long[] {
            pools.stream()
                    .filter(pool -> pool.getType() == MemoryType.HEAP)
                    .mapToLong(pool -> pool.getCollectionUsage().getUsed())
                    .sum(),
            pools.stream()
                    .filter(pool -> pool.getName().equals("Metaspace"))
                    .mapToLong(pool -> pool.getUsage().getUsed())
                    .sum()
        };
    }
}
