package khora.scheduler.execution;

import static org.openjdk.jcstress.annotations.Expect.ACCEPTABLE;
import static org.openjdk.jcstress.annotations.Expect.FORBIDDEN;

import org.openjdk.jcstress.annotations.Actor;
import org.openjdk.jcstress.annotations.Arbiter;
import org.openjdk.jcstress.annotations.JCStressTest;
import org.openjdk.jcstress.annotations.Outcome;
import org.openjdk.jcstress.annotations.State;
import org.openjdk.jcstress.infra.results.III_Result;
import org.openjdk.jcstress.infra.results.II_Result;

/** Tickets between the thread that offers work and those that claim it. */
public final class OffersStress {
    private OffersStress() {}

    /** Two threads race for two tickets. */
    @JCStressTest
    @Outcome(
            id = {"2, 1, -1", "1, 2, -1"},
            expect = ACCEPTABLE,
            desc = "One each, and the offer is down.")
    @Outcome(expect = FORBIDDEN, desc = "A ticket was lost or given twice, or the offer stayed up.")
    @State
    public static class EachTicketGoesOnce {
        private final Offers offers = new Offers(1);

        public EachTicketGoesOnce() {
            offers.offer(0, 2);
        }

        @Actor
        public void first(III_Result r) {
            r.r1 = offers.claim(0);
        }

        @Actor
        public void second(III_Result r) {
            r.r2 = offers.claim(0);
        }

        @Arbiter
        public void afterwards(III_Result r) {
            r.r3 = offers.next(0);
        }
    }

    /** A claim races with the offer, as a spinning worker's does. */
    @JCStressTest
    @Outcome(id = "0, 0, 0", expect = ACCEPTABLE, desc = "Too early; the offer stands.")
    @Outcome(id = "1, 7, -1", expect = ACCEPTABLE, desc = "Claimed, with what was written before.")
    @Outcome(expect = FORBIDDEN, desc = "Stale data, or a bit that disagrees with the tickets.")
    @State
    public static class AClaimSeesWhatWasPrepared {
        private final Offers offers = new Offers(1);
        private int prepared;

        @Actor
        public void offer() {
            prepared = 7;
            offers.offer(0, 1);
        }

        @Actor
        public void claim(III_Result r) {
            r.r1 = offers.claim(0);
            r.r2 = r.r1 == Offers.NONE ? 0 : prepared;
        }

        @Arbiter
        public void afterwards(III_Result r) {
            r.r3 = offers.next(0);
        }
    }

    /** One thread turns a system's ticket into an offer of its chunks, while another offers the next system. */
    @JCStressTest
    @Outcome(id = "0, 1", expect = ACCEPTABLE, desc = "Both offers can be found.")
    @Outcome(expect = FORBIDDEN, desc = "One position's bit overwrote the other's.")
    @State
    public static class NeighboursShareAWord {
        private final Offers offers = new Offers(2);

        public NeighboursShareAWord() {
            offers.offer(0, 1);
        }

        @Actor
        public void begin() {
            if (offers.claim(0) != Offers.NONE) {
                offers.offer(0, 3);
            }
        }

        @Actor
        public void release() {
            offers.offer(1, 1);
        }

        @Arbiter
        public void afterwards(II_Result r) {
            r.r1 = offers.next(0);
            r.r2 = offers.next(1);
        }
    }
}
