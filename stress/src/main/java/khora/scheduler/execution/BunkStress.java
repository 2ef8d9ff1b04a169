package khora.scheduler.execution;

import static org.openjdk.jcstress.annotations.Expect.ACCEPTABLE;
import static org.openjdk.jcstress.annotations.Expect.FORBIDDEN;

import org.openjdk.jcstress.annotations.Actor;
import org.openjdk.jcstress.annotations.JCStressTest;
import org.openjdk.jcstress.annotations.Outcome;
import org.openjdk.jcstress.annotations.State;
import org.openjdk.jcstress.infra.results.ZZ_Result;

/**
 * A thread goes to sleep while another offers work. Where it would park, it waits for the other to finish, so a
 * lost wake-up is an outcome here and not a hang.
 */
@JCStressTest
@Outcome(
        id = {"true, true", "true, false"},
        expect = ACCEPTABLE,
        desc = "The sleeper saw the work.")
@Outcome(id = "false, true", expect = ACCEPTABLE, desc = "The sleeper was woken.")
@Outcome(id = "false, false", expect = FORBIDDEN, desc = "It would have slept through the offer.")
@State
public class BunkStress {
    private final Bunk bunk = new Bunk();
    private final Offers offers = new Offers(1);
    private volatile boolean wakerIsDone;

    @Actor
    public void sleep(ZZ_Result r) {
        bunk.sleepUnless(() -> {
            r.r1 = offers.next(0) >= 0;
            while (!r.r1 && !wakerIsDone) {
                Thread.onSpinWait();
            }
            return true;
        });
    }

    @Actor
    public void offer(ZZ_Result r) {
        offers.offer(0, 1);
        r.r2 = bunk.wake();
        wakerIsDone = true;
    }
}
