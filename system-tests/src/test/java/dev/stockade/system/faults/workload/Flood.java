package dev.stockade.system.faults.workload;

import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.joining;
import static java.util.stream.Collectors.mapping;
import static java.util.stream.Collectors.toList;

import dev.stockade.system.Buyer;
import dev.stockade.system.ShopClient;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import java.util.Queue;
import java.util.TreeMap;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.Semaphore;
import java.util.stream.Stream;
import tools.jackson.databind.json.JsonMapper;

/** Sends the same order under new keys, each once, and counts the answers. */
public final class Flood {

    /** Enough that no buyer meets their own rate limit. */
    private static final int BUYERS = 500;

    /** Enough to keep one full batch in flight, and below the number at which the shop refuses. */
    private static final int PATIENT_CLIENTS = 256;

    private static final int MAX_UNANSWERED = 2_000;

    /** The waits for each outcome, which is a status or a problem's code, over the time that all answers took. */
    public record Tally(double sentPerSecond, double seconds, Map<String, List<Duration>> outcomes) {

        public double perSecond(String outcome) {
            return outcomes.getOrDefault(outcome, List.of()).size() / seconds;
        }

        public Duration percentile(String outcome, int percent) {
            var sorted = outcomes.get(outcome).stream().sorted().toList();
            return sorted.get((sorted.size() - 1) * percent / 100);
        }

        @Override
        public String toString() {
            return outcomes.keySet().stream()
                    .map(outcome -> "%s %.0f/s (median %d ms, p99 %d ms)"
                            .formatted(
                                    outcome,
                                    perSecond(outcome),
                                    percentile(outcome, 50).toMillis(),
                                    percentile(outcome, 99).toMillis()))
                    .collect(joining(", ", "sent %.0f/s; ".formatted(sentPerSecond), ""));
        }
    }

    private record Sample(String outcome, Duration waited) {}

    private final List<Buyer> buyers;
    private final String order;
    private int sent;

    public Flood(ShopClient shop, List<String> skus) {
        buyers = Stream.generate(() -> shop.newBuyer().once(Duration.ofSeconds(30)))
                .limit(BUYERS)
                .toList();
        order = JsonMapper.shared()
                .writeValueAsString(Map.of(
                        "lines", skus.stream().map(sku -> Buyer.line(sku, 1)).toList()));
    }

    public Tally asFastAsServed(Duration time) throws InterruptedException {
        return send(time, 0, PATIENT_CLIENTS);
    }

    /** A wait counts from when the order was due, so a sender that falls behind cannot flatter the shop. */
    public Tally atPace(double perSecond, Duration time) throws InterruptedException {
        return send(time, (long) (1e9 / perSecond), MAX_UNANSWERED);
    }

    private Tally send(Duration time, long nanosApart, int mostUnanswered) throws InterruptedException {
        Queue<Sample> samples = new ConcurrentLinkedQueue<>();
        var room = new Semaphore(mostUnanswered);
        long start = System.nanoTime();
        for (int n = 0; System.nanoTime() - start < time.toNanos(); n++) {
            room.acquire();
            long due = nanosApart == 0 ? System.nanoTime() : start + n * nanosApart;
            Threads.sleep(Duration.ofNanos(due - System.nanoTime()));
            int number = sent++;
            Threads.POOL.execute(() -> {
                try {
                    String outcome = buyers.get(number % BUYERS)
                            .order(order, "order-" + number)
                            .outcome();
                    samples.add(new Sample(outcome, Duration.ofNanos(System.nanoTime() - due)));
                } finally {
                    room.release();
                }
            });
        }
        room.acquire(mostUnanswered);
        return new Tally(
                samples.size() / (double) time.toSeconds(),
                (System.nanoTime() - start) / 1e9,
                samples.stream().collect(groupingBy(Sample::outcome, TreeMap::new, mapping(Sample::waited, toList()))));
    }
}
