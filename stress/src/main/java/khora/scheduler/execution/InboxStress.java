package khora.scheduler.execution;

import static org.openjdk.jcstress.annotations.Expect.ACCEPTABLE;
import static org.openjdk.jcstress.annotations.Expect.FORBIDDEN;

import org.openjdk.jcstress.annotations.Actor;
import org.openjdk.jcstress.annotations.Arbiter;
import org.openjdk.jcstress.annotations.JCStressTest;
import org.openjdk.jcstress.annotations.Outcome;
import org.openjdk.jcstress.annotations.State;
import org.openjdk.jcstress.infra.results.II_Result;
import org.openjdk.jcstress.infra.results.ZZI_Result;

/** Work posted from other threads to the frame thread. */
public final class InboxStress {
    private InboxStress() {}

    private static final class Letter {
        int text;

        static Letter of(int text) {
            Letter letter = new Letter();
            letter.text = text;
            return letter;
        }
    }

    /** Two senders race for the last place. */
    @JCStressTest
    @Outcome(
            id = {"true, false, 12", "false, true, 13"},
            expect = ACCEPTABLE,
            desc = "One got in, and arrived.")
    @Outcome(expect = FORBIDDEN, desc = "The bound was passed, or accepted work was lost.")
    @State
    public static class TheBoundHolds {
        private final Inbox<Letter> inbox = new Inbox<>(2);

        public TheBoundHolds() {
            inbox.offer(Letter.of(1));
        }

        @Actor
        public void first(ZZI_Result r) {
            r.r1 = inbox.offer(Letter.of(2));
        }

        @Actor
        public void second(ZZI_Result r) {
            r.r2 = inbox.offer(Letter.of(3));
        }

        @Arbiter
        public void nextFrame(ZZI_Result r) {
            inbox.drain(letter -> r.r3 = r.r3 * 10 + letter.text);
        }
    }

    /** A sender races with the start of a frame. */
    @JCStressTest
    @Outcome(
            id = {"0, 12", "1, 2", "12, 0"},
            expect = ACCEPTABLE,
            desc = "Each arrived once, whole and in order.")
    @Outcome(expect = FORBIDDEN, desc = "Work was lost, repeated, reordered or half written.")
    @State
    public static class WorkArrivesInThisFrameOrTheNext {
        private final Inbox<Letter> inbox = new Inbox<>(2);

        @Actor
        public void send() {
            inbox.offer(Letter.of(1));
            inbox.offer(Letter.of(2));
        }

        @Actor
        public void frame(II_Result r) {
            inbox.drain(letter -> r.r1 = r.r1 * 10 + letter.text);
        }

        @Arbiter
        public void nextFrame(II_Result r) {
            inbox.drain(letter -> r.r2 = r.r2 * 10 + letter.text);
        }
    }
}
