package dev.stockade.system.benchmark;

import static java.util.stream.Collectors.counting;
import static java.util.stream.Collectors.groupingBy;

import dev.stockade.system.ShopClient;
import java.io.IOException;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.net.http.HttpResponse.BodySubscribers;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.Random;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.locks.LockSupport;

/**
 * Latency under buyers who arrive at random, at a fixed mean rate. wrk cannot tell it: it sends less while the server
 * stalls. Here no request waits for another, and each is timed from when it was due.
 */
final class FixedRate {

    private record Timed(int status, double millis) {}

    /** The textbook's own top rate is not one that it can sustain: with random arrivals its queue would only grow. */
    private static final double SHARE_OF_TEXTBOOK = 0.8;

    private final HttpClient http = HttpClient.newBuilder()
            .version(HttpClient.Version.HTTP_1_1)
            .proxy(HttpClient.Builder.NO_PROXY)
            .executor(Runnable::run)
            .build();
    private final Rig rig;
    private final double rate;

    private FixedRate(Rig rig, double rate) {
        this.rig = rig;
        this.rate = rate;
    }

    static void measure(Rig rig, Settings settings, Report report) throws IOException {
        var sender = new FixedRate(rig, SHARE_OF_TEXTBOOK * report.rounds.rate(Side.TEXTBOOK));
        var stockade = new ArrayList<Double>();
        var textbook = new ArrayList<Double>();
        // Warms this client, and the services' code for small batches.
        sender.send(Side.HOT, 2 * settings.seconds(), 0);
        sender.send(Side.TEXTBOOK, settings.seconds(), 0);
        for (int round = 1; round <= settings.rounds(); round++) {
            stockade.addAll(sender.send(Side.HOT, settings.seconds(), round));
            textbook.addAll(sender.send(Side.TEXTBOOK, settings.seconds(), round));
        }
        report.figure("Latency at %,.0f orders/s, Stockade".formatted(sender.rate), summary(stockade));
        report.figure("Latency at the same rate, textbook", summary(textbook));
        report.target("Textbook's p99 ÷ Stockade's", percentile(textbook, 99) / percentile(stockade, 99), 1, 5);
    }

    /** Milliseconds for each request; infinite for one that got no order. A seed gives both sides the same arrivals. */
    private List<Double> send(Side side, double seconds, long seed) throws IOException {
        Load load = side.prepare(rig, seconds);
        var random = new Random(seed);
        var answers = new ArrayList<CompletableFuture<Timed>>();
        long start = System.nanoTime();
        for (double at = 0; at < seconds; at += random.nextExponential() / rate) {
            var request = request(load, rig.credentials.buyerTokens().get(random.nextInt(Credentials.BUYERS)));
            long due = start + (long) (at * 1e9);
            while (System.nanoTime() - due < 0) {
                LockSupport.parkNanos(due - System.nanoTime());
            }
            answers.add(http.sendAsync(
                            request,
                            head -> BodySubscribers.replacing(
                                    new Timed(head.statusCode(), (System.nanoTime() - due) / 1e6)))
                    .thenApply(HttpResponse::body));
        }
        var timed = answers.stream().map(CompletableFuture::join).toList();
        var statuses = timed.stream().collect(groupingBy(Timed::status, counting()));
        load.check().accept(new Run(load.success(), seconds, statuses, List.of(), Map.of()));
        return timed.stream()
                .map(answer -> answer.status() == load.success() ? answer.millis() : Double.POSITIVE_INFINITY)
                .toList();
    }

    private static HttpRequest request(Load load, String token) {
        Load.Request order = load.requests().get(0);
        return HttpRequest.newBuilder(URI.create(load.url() + order.path()))
                .timeout(Duration.ofSeconds(30))
                .header("Authorization", "Bearer " + token)
                .header("Idempotency-Key", ShopClient.unique("key"))
                .header("Content-Type", "application/json")
                .POST(HttpRequest.BodyPublishers.ofString(order.body()))
                .build();
    }

    private static String summary(List<Double> millis) {
        return "p50 %.1f ms, p99 %.1f ms, over %,d orders"
                .formatted(percentile(millis, 50), percentile(millis, 99), millis.size());
    }

    private static double percentile(List<Double> values, int percent) {
        return values.stream().sorted().toList().get((int) Math.ceil(values.size() * percent / 100.0) - 1);
    }
}
