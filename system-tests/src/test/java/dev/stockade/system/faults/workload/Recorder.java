package dev.stockade.system.faults.workload;

import dev.stockade.system.Answer;
import dev.stockade.system.faults.history.Op;
import dev.stockade.system.faults.history.Request;
import java.time.Duration;
import java.util.List;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.function.Supplier;
import tools.jackson.databind.json.JsonMapper;

/** Sends requests, and writes down each attempt with its answer. */
public final class Recorder {

    /** After this long a client takes the outcome to be unknown. It is longer than the gateway waits for an order. */
    public static final Duration TIMEOUT = Duration.ofSeconds(6);

    private static final long FIRST_PAUSE_MILLIS = 250;
    private static final long LONGEST_PAUSE_MILLIS = 2_000;

    private final Queue<Op<?>> ops = new ConcurrentLinkedQueue<>();

    /** Repeats the request while its outcome is unknown, and gives the last attempt. */
    public <R extends Request> Op<R> send(R request, int mostAttempts, Supplier<Answer> call) {
        for (int attempt = 1; ; attempt++) {
            long start = System.currentTimeMillis();
            Answer answer = call.get();
            var op = new Op<>(request, start, System.currentTimeMillis(), answer.status(), answer.json());
            ops.add(op);
            if (!op.unknown() || attempt == mostAttempts) {
                return op;
            }
            Threads.sleep(Duration.ofMillis(Math.min(FIRST_PAUSE_MILLIS << (attempt - 1), LONGEST_PAUSE_MILLIS)));
        }
    }

    /** Writes down something that was seen with no request to the shop. */
    public void note(Request look, Object seen) {
        long now = System.currentTimeMillis();
        ops.add(new Op<>(look, now, now, 200, JsonMapper.shared().valueToTree(seen)));
    }

    public List<Op<?>> ops() {
        return List.copyOf(ops);
    }
}
