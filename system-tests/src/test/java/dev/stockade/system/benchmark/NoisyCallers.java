package dev.stockade.system.benchmark;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.stockade.system.Answer;
import dev.stockade.system.Buyer;
import dev.stockade.system.Crowd;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.time.Duration;
import java.util.Base64;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.function.IntFunction;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.awaitility.Awaitility;
import tools.jackson.databind.json.JsonMapper;

/** A steady stream of paid orders, beside callers who each do one harmful thing as fast as they can. */
final class NoisyCallers {

    private static final int ORDERS_PER_SECOND = 200;
    private static final int VISITORS = 600;
    private static final int LARGE_ORDERS = 500;
    private static final int ORDERS_OF_EACH_READER = 50;
    private static final int CANCELLERS = 16;
    private static final int VARIANTS = 100_000;
    private static final String CACHED = "cached product lists";

    /** Goes on until {@code enough} completes, and returns the answers that it got, by status. */
    private interface Noise {
        Map<Integer, Long> make(CompletableFuture<?> enough) throws IOException;
    }

    private final BenchmarkShop bench;
    private final String sale;
    private final String sku;

    private NoisyCallers(BenchmarkShop bench) {
        this.bench = bench;
        this.sale = bench.operator().newSale(Map.of("holdSeconds", 86_400));
        this.sku = bench.sql.addProducts(sale, 500, DirectSql.PLENTY).get(0);
    }

    static void measure(BenchmarkShop bench, Settings settings, Report report) throws IOException {
        var trial = new NoisyCallers(bench);
        Map<String, Noise> noises = trial.prepare(settings);
        var answers = new LinkedHashMap<String, Answers>();
        var heard = new HashMap<String, Map<Integer, Long>>();
        // Round 0 warms each kind's code, and counts only for its failures.
        for (int round = 0; round <= settings.rounds(); round++) {
            for (var noise : noises.entrySet()) {
                var statuses = heard.computeIfAbsent(noise.getKey(), name -> new TreeMap<>());
                Answers beside = trial.ordersBeside(noise.getValue(), statuses, 2 * settings.seconds(), round);
                System.out.printf(
                        "beside %s: %s, %s%n",
                        noise.getKey(), beside.latency(), beside.asRun(200).statuses());
                assertThat(beside.asRun(200).statuses().keySet())
                        .as("checkouts and payments beside %s", noise.getKey())
                        .containsOnly(200, 201);
                answers.merge(noise.getKey(), round == 0 ? Answers.NONE : beside, Answers::and);
            }
        }
        answers.forEach((name, all) -> report.figure(
                "%d paid orders/s beside %s".formatted(ORDERS_PER_SECOND, name),
                "checkouts %s; payments %s; none of %,d failed. The noise got %s"
                        .formatted(
                                checkouts(all).latency(),
                                payments(all).latency(),
                                all.all().size(),
                                summary(heard.get(name)))));
        Answers cached = answers.remove(CACHED);
        report.target(
                "p99 beside cached lists ÷ beside the worst other noise, checkouts or payments",
                answers.values().stream()
                        .mapToDouble(all -> Math.min(
                                checkouts(cached).percentile(99)
                                        / checkouts(all).percentile(99),
                                payments(cached).percentile(99) / payments(all).percentile(99)))
                        .min()
                        .orElseThrow(),
                0.5,
                Double.NaN);
    }

    private Map<String, Noise> prepare(Settings settings) throws IOException {
        var metadata = IntStream.range(0, 20).boxed().collect(Collectors.toMap(n -> "note" + n, n -> "汉".repeat(500)));
        var largeOrder = Load.Request.post(
                "/api/orders",
                JsonMapper.shared()
                        .writeValueAsString(Map.of("lines", List.of(Buyer.line(sku, 1)), "metadata", metadata)));
        place(largeOrder, Load.Sender.ONE_OTHER_BUYER, settings.scaled(LARGE_ORDERS));
        place(
                Checkouts.order(List.of(sku)),
                Load.Sender.OTHER_BUYERS,
                settings.scaled(ORDERS_OF_EACH_READER * Credentials.OTHER_BUYERS));

        String list = "/api/products?sale=" + sale;
        var ownOrders = List.of(Load.Request.get("/api/orders?limit=500"));
        var noises = new LinkedHashMap<String, Noise>();
        noises.put(CACHED, visitors(n -> list));
        noises.put("lists with a changing query", visitors(n -> list + "&x=" + n));
        noises.put(
                "lists with a changing cursor",
                visitors(n -> list + "&cursor="
                        + Base64.getUrlEncoder().withoutPadding().encodeToString(("a" + n).getBytes(UTF_8))));
        noises.put("unknown SKUs", visitors(n -> "/api/products/unknown-" + n));
        noises.put("one buyer who lists 500 large orders", flood(Load.Sender.ONE_OTHER_BUYER, ownOrders, 30));
        noises.put("one buyer who sends large orders", flood(Load.Sender.ONE_OTHER_BUYER, List.of(largeOrder), 30));
        noises.put(
                "300 buyers who list their orders",
                flood(Load.Sender.OTHER_BUYERS, ownOrders, Credentials.OTHER_BUYERS));
        noises.put("one buyer who orders and cancels", this::orderAndCancel);
        return noises;
    }

    /** The rate limit refuses many, so it goes on until enough are placed. */
    private void place(Load.Request order, Load.Sender sender, int count) throws IOException {
        for (long placed = 0; placed < count; ) {
            var load = new Load(bench.shop.url(), sender, List.of(order), Math.max(count - placed, 4), 201, run -> {});
            var statuses = bench.wrk.send(load, 4, 1, new CompletableFuture<>()).statuses();
            placed += statuses.getOrDefault(201, 0L);
            assertThat(statuses.keySet()).isSubsetOf(placed < count ? Set.of(201, 429) : Set.of(201, 409, 429));
        }
    }

    private Noise visitors(IntFunction<String> path) {
        return flood(
                Load.Sender.VISITOR,
                IntStream.range(0, VARIANTS)
                        .mapToObj(path)
                        .map(Load.Request::get)
                        .toList(),
                VISITORS);
    }

    private Noise flood(Load.Sender sender, List<Load.Request> requests, int connections) {
        return enough -> bench.wrk
                .send(new Load(bench.shop.url(), sender, requests, 200, run -> {}), connections, 60, enough)
                .statuses();
    }

    /** A new buyer each time, who has yet to run into the limit. */
    private Map<Integer, Long> orderAndCancel(CompletableFuture<?> enough) {
        Buyer buyer = bench.shop.client().newBuyer().once(Duration.ofSeconds(30));
        var statuses = new ConcurrentHashMap<Integer, Long>();
        Crowd.of(CANCELLERS, n -> {
            while (!enough.isDone()) {
                Answer order = buyer.buy(sku, 1);
                statuses.merge(order.status(), 1L, Long::sum);
                if (order.status() == 201) {
                    statuses.merge(
                            buyer.cancel(order.json().get("id").asString()).status(), 1L, Long::sum);
                }
            }
            return n;
        });
        assertThat(statuses.get(200)).as("cancellations").isLessThan(5L + CANCELLERS);
        return statuses;
    }

    private Answers ordersBeside(Noise noise, Map<Integer, Long> heard, double seconds, long seed) throws IOException {
        Load orders = Checkouts.paid(bench);
        var enough = new CompletableFuture<Void>();
        double calls = gatewayCalls();
        var statuses = CompletableFuture.supplyAsync(() -> {
            try {
                return noise.make(enough);
            } catch (IOException e) {
                throw new UncheckedIOException(e);
            }
        });
        try {
            Awaitility.await("the noise to begin")
                    .atMost(Duration.ofSeconds(30))
                    .until(() -> gatewayCalls() > calls + VISITORS);
            return OpenLoop.sendAndPay(bench, orders, ORDERS_PER_SECOND, seconds, seed);
        } finally {
            enough.complete(null);
            statuses.join().forEach((status, count) -> heard.merge(status, count, Long::sum));
        }
    }

    private double gatewayCalls() {
        return bench.shop.metric("gateway", "http_server_requests_seconds_count");
    }

    private static Answers checkouts(Answers all) {
        return all.only(answer -> answer.status() == 201);
    }

    private static Answers payments(Answers all) {
        return all.only(answer -> answer.status() == 200);
    }

    private static String summary(Map<Integer, Long> statuses) {
        return statuses.entrySet().stream()
                .map(count -> "%,d × %d".formatted(count.getValue(), count.getKey()))
                .collect(Collectors.joining(", "));
    }
}
