package dev.stockade.support;

import static java.nio.charset.StandardCharsets.UTF_8;

import io.micrometer.core.instrument.Gauge;
import io.micrometer.core.instrument.MeterRegistry;
import io.micrometer.core.instrument.Timer;
import java.io.IOException;
import java.io.InputStream;
import java.net.HttpURLConnection;
import java.net.Proxy;
import java.net.URI;
import java.net.URISyntaxException;
import java.time.Duration;
import java.util.Map;
import java.util.UUID;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicLong;
import java.util.function.Function;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import org.springframework.core.env.Environment;
import org.springframework.core.task.SimpleAsyncTaskExecutor;
import org.springframework.http.HttpHeaders;
import org.springframework.http.MediaType;

/**
 * Warms a new process for a sale. A JVM compiles only code that has run often, so an idle one would meet the crowd cold
 * however early it was started. This sends checkouts to the process's own port, for a product that does not exist: they
 * travel the whole way to the ledger, take no lock and write nothing.
 */
public final class Rehearsal {

    private static final Logger log = LoggerFactory.getLogger(Rehearsal.class);

    /** No real buyer's id holds a control character. */
    private static final String BUYER_PREFIX = "\trehearsal-";

    private static final String PATH = "/api/orders";
    private static final int BUYERS_AT_ONCE = 32;
    private static final int CHECKOUTS_EACH_PER_STEP = 4;
    private static final int TIMEOUT_MILLIS = 5_000;

    private final byte[] body = ("{\"lines\":[{\"sku\":\"" + UUID.randomUUID()
                    + "\",\"quantity\":1}],\"expectedTotal\":1}")
            .getBytes(UTF_8);
    private final Environment environment;
    private final MeterRegistry meters;
    private final Function<String, Map<String, String>> headersOfBuyer;
    private final int goal;
    private final AtomicLong sent = new AtomicLong();
    private long fromOthers;
    private volatile long left;

    private Rehearsal(
            ProcessSettings settings,
            Environment environment,
            MeterRegistry meters,
            Function<String, Map<String, String>> headersOfBuyer) {
        this.environment = environment;
        this.meters = meters;
        this.headersOfBuyer = headersOfBuyer;
        this.goal = settings.rehearsalCheckouts();
        this.left = goal;
        Gauge.builder("stockade.rehearsal.left", () -> left)
                .description("Checkouts that this process has yet to serve before it counts as warm")
                .register(meters);
    }

    /** Rehearses while nobody else orders, until the process has served enough checkouts of either kind. */
    public static Loop loop(
            ProcessSettings settings,
            Environment environment,
            MeterRegistry meters,
            Function<String, Map<String, String>> headersOfBuyer) {
        return Loop.draining(
                "rehearsal", Duration.ofSeconds(1), new Rehearsal(settings, environment, meters, headersOfBuyer)::step);
    }

    public static boolean plays(String buyerId) {
        return buyerId.startsWith(BUYER_PREFIX);
    }

    private boolean step() {
        if (left <= 0 || !environment.containsProperty("local.server.port")) {
            return false;
        }
        long served = meters.find("http.server.requests").tag("uri", PATH).timers().stream()
                .mapToLong(Timer::count)
                .sum();
        left = Math.max(0, goal - Math.max(served, sent.get()));
        if (left == 0) {
            log.info("Warm, after {} rehearsed checkouts", sent);
            return false;
        }
        if (served - sent.get() > fromOthers) {
            fromOthers = served - sent.get();
            return false;
        }
        return checkOut() && rush();
    }

    /** Many at once, since batches and busy connection pools run code that a lone buyer does not. */
    private boolean rush() {
        var buyers = Stream.generate(() -> CompletableFuture.supplyAsync(
                        () -> IntStream.range(0, CHECKOUTS_EACH_PER_STEP).allMatch(n -> checkOut()),
                        new SimpleAsyncTaskExecutor("rehearsal-")))
                .limit(BUYERS_AT_ONCE)
                .toList();
        return !buyers.stream().map(CompletableFuture::join).toList().contains(false);
    }

    /** False when the checkout did not reach the ledger, as while another service is still starting. */
    private boolean checkOut() {
        String buyerId = BUYER_PREFIX + sent.incrementAndGet();
        try {
            // Lighter than the JDK's newer client, whose own code would compete for the compiler.
            var call = (HttpURLConnection) address().toURL().openConnection(Proxy.NO_PROXY);
            call.setConnectTimeout(TIMEOUT_MILLIS);
            call.setReadTimeout(TIMEOUT_MILLIS);
            call.setDoOutput(true);
            call.setRequestProperty(HttpHeaders.CONTENT_TYPE, MediaType.APPLICATION_JSON_VALUE);
            call.setRequestProperty("Idempotency-Key", "rehearsal");
            headersOfBuyer.apply(buyerId).forEach(call::setRequestProperty);
            call.getOutputStream().write(body);
            int status = call.getResponseCode();
            try (InputStream answer = call.getErrorStream()) {
                return answer != null
                        && answer.readAllBytes().length > 0
                        && status == ErrorCode.UNKNOWN_PRODUCT.status().value();
            }
        } catch (IOException | URISyntaxException e) {
            log.debug("A rehearsed checkout failed", e);
            return false;
        }
    }

    private URI address() throws URISyntaxException {
        String host = environment.getProperty("server.address", "localhost");
        return new URI(
                "http",
                null,
                host,
                environment.getRequiredProperty("local.server.port", Integer.class),
                PATH,
                null,
                null);
    }
}
