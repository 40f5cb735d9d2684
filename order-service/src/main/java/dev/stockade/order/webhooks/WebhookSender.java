package dev.stockade.order.webhooks;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import dev.stockade.order.events.OrderEvent;
import dev.stockade.order.events.OrderEvents;
import dev.stockade.support.sql.Outbox;
import io.micrometer.core.instrument.Counter;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.net.http.HttpTimeoutException;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.stream.Collectors;
import java.util.stream.LongStream;
import javax.net.ssl.SSLException;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import org.springframework.http.HttpHeaders;
import org.springframework.http.HttpStatusCode;
import org.springframework.http.MediaType;
import tools.jackson.databind.json.JsonMapper;

/** Delivers order events to one address, each at least once and signed as Standard Webhooks specifies. */
record WebhookSender(
        Receiver receiver,
        Receivers receivers,
        FailedDeliveries failures,
        OrderEvents events,
        JsonMapper json,
        Tallies tallies) {

    record Message(String type, Instant timestamp, OrderEvent data) {}

    record Tallies(Counter delivered, Counter failed, Counter abandoned) {}

    private static final Logger log = LoggerFactory.getLogger(WebhookSender.class);
    private static final Duration ATTEMPT_TIMEOUT = Duration.ofSeconds(10);
    private static final int AT_ONCE = 16;

    /** Longer than an attempt may take. If its instance dies, the event is sent again after this. */
    private static final Duration LEASE = Duration.ofSeconds(15);

    /** The waits after each failed attempt: 15 attempts in about 28 hours. */
    private static final List<Duration> RETRY_WAITS = LongStream.of(
                    1, 2, 4, 8, 15, 30, 60, 120, 300, 1_800, 7_200, 18_000, 36_000, 36_000)
            .mapToObj(Duration::ofSeconds)
            .toList();

    /** It follows no redirect, so events go only where the settings say. */
    private static final HttpClient HTTP =
            HttpClient.newBuilder().version(HttpClient.Version.HTTP_1_1).build();

    /** True while the receiver is taking events; one that is down gets a few attempts a second. */
    boolean deliver() {
        receivers.collect(receiver.id());
        Outbox outbox = receivers.outboxOf(receiver.id());
        var attempts = outbox.claim(AT_ONCE, LEASE);
        if (attempts.isEmpty()) {
            return false;
        }
        var sent = events.byKey(attempts.keySet()).stream().collect(Collectors.toMap(event -> event, this::send));
        var delivered = new ArrayList<OrderEvent>();
        var failed = new HashMap<OrderEvent, String>();
        sent.forEach((event, outcome) ->
                outcome.join().ifPresentOrElse(failure -> failed.put(event, failure), () -> delivered.add(event)));
        failures.record(receiver.id(), failed, delivered);

        tallies.delivered().increment(delivered.size());
        var finished = new ArrayList<>(delivered.stream().map(OrderEvent::key).toList());
        var toRetry = new ArrayList<String>();
        for (OrderEvent event : failed.keySet()) {
            if (requireNonNull(attempts.get(event.key())) <= RETRY_WAITS.size()) {
                tallies.failed().increment();
                toRetry.add(event.key());
            } else {
                log.error(
                        "Gave up sending order event {} to {}. The console can send it again.",
                        event.key(),
                        receiver.origin());
                tallies.abandoned().increment();
                finished.add(event.key());
            }
        }
        outbox.remove(finished);
        outbox.retryLater(toRetry, RETRY_WAITS);
        return !finished.isEmpty();
    }

    /** Gives what went wrong, if anything did. */
    private CompletableFuture<Optional<String>> send(OrderEvent event) {
        String id = "evt_" + event.orderId() + "_" + event.id();
        long now = Instant.now().getEpochSecond();
        String body = json.writeValueAsString(new Message(event.type(), event.at(), event));
        var request = HttpRequest.newBuilder(receiver.address())
                .timeout(ATTEMPT_TIMEOUT)
                .header(HttpHeaders.CONTENT_TYPE, MediaType.APPLICATION_JSON_VALUE)
                .header("webhook-id", id)
                .header("webhook-timestamp", Long.toString(now))
                .header("webhook-signature", receiver.sign(id, now, body))
                .POST(HttpRequest.BodyPublishers.ofString(body))
                .build();
        // Only the status counts. Closing the body unread keeps a receiver that never finishes it from holding us.
        return HTTP.sendAsync(request, HttpResponse.BodyHandlers.ofInputStream())
                .thenApply(response -> {
                    try {
                        response.body().close();
                    } catch (IOException e) {
                        throw new UncheckedIOException(e);
                    }
                    return HttpStatusCode.valueOf(response.statusCode()).is2xxSuccessful()
                            ? Optional.<String>empty()
                            : Optional.of("It answered " + response.statusCode() + ".");
                })
                .exceptionally(failure -> Optional.of(describe(requireNonNullElse(failure.getCause(), failure))));
    }

    /** In words of our own, since a library's might quote the address or the answer. */
    private static String describe(Throwable failure) {
        if (failure instanceof HttpTimeoutException) {
            return "It did not answer in " + ATTEMPT_TIMEOUT.toSeconds() + " seconds.";
        }
        return failure instanceof SSLException
                ? "Its certificate or its TLS was not accepted."
                : "It could not be reached, or hung up.";
    }
}
