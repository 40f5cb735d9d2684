package dev.stockade.support.peers;

import java.net.URI;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import org.springframework.cloud.client.DefaultServiceInstance;

/** One instance of a service, and what has lately been heard from it. */
final class Peer extends DefaultServiceInstance {

    /** The instances that rank first get the calls. */
    record Rank(int doubts, long silentMillis) {
        boolean isBefore(Rank other) {
            return doubts == other.doubts ? silentMillis < other.silentMillis : doubts < other.doubts;
        }
    }

    private static final Logger log = LoggerFactory.getLogger(Peer.class);

    /** Just under the time after which a batcher sends a second batch, so that the second goes elsewhere. */
    private static final long OVERDUE_MILLIS = 400;

    private static final long NEVER = Long.MAX_VALUE;

    /** 0 since a good probe. 1 before the first, and after a failed call. Each missed probe adds to that. */
    private volatile int doubts = 1;

    /** When it was sent the first call since anything was heard from it. */
    private volatile long calledAtMillis = NEVER;

    Peer(String service, URI address) {
        super(address.toString(), service, address.getHost(), portOf(address), "https".equals(address.getScheme()));
    }

    private static int portOf(URI address) {
        if (address.getPort() > 0) {
            return address.getPort();
        }
        return "https".equals(address.getScheme()) ? 443 : 80;
    }

    void called(long nowMillis) {
        if (calledAtMillis == NEVER) {
            calledAtMillis = nowMillis;
        }
    }

    void answeredACall() {
        calledAtMillis = NEVER;
    }

    /** The cause may lie with a service behind this one, so it weighs less than a missed probe. */
    synchronized void failedACall() {
        doubts = Math.max(doubts, 1);
    }

    synchronized void probed(boolean answered) {
        if (answered == hasMissedAProbe()) {
            log.info("{} at {} {}", getServiceId(), getUri(), answered ? "answers again" : "does not answer");
        }
        doubts = answered ? 0 : Math.max(doubts, 1) + 1;
        if (answered) {
            calledAtMillis = NEVER;
        }
    }

    boolean hasMissedAProbe() {
        return doubts > 1;
    }

    /** Among those in no doubt, a silence counts by its length, as a frozen instance's is the longest. */
    Rank rank(long nowMillis) {
        long calledAt = calledAtMillis;
        long silence = calledAt == NEVER ? 0 : nowMillis - calledAt;
        return new Rank(doubts, doubts > 0 || silence < OVERDUE_MILLIS ? 0 : silence);
    }
}
