package dev.stockade.order.webhooks;

import com.standardwebhooks.Webhook;
import com.standardwebhooks.exceptions.EmptyWebhookSecretException;
import dev.stockade.order.events.OrderEvents;
import dev.stockade.web.BadSettingException;
import dev.stockade.web.Loop;
import io.micrometer.core.instrument.Counter;
import io.micrometer.core.instrument.Gauge;
import io.micrometer.core.instrument.MeterRegistry;
import java.net.URI;
import java.time.Duration;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.concurrent.atomic.AtomicLong;
import java.util.regex.Pattern;
import org.springframework.context.SmartLifecycle;
import org.springframework.core.env.Environment;
import org.springframework.stereotype.Component;
import tools.jackson.databind.json.JsonMapper;

/** Runs a sender for each address in the settings, so that one receiver that is down delays no other. */
@Component
class Webhooks implements SmartLifecycle {

    private static final String URLS = "stockade.webhooks.urls";
    private static final String SECRET = "stockade.webhooks.secret";
    private static final int MAX_RECEIVERS = 10;
    /** Standard Webhooks asks for 24 to 64 bytes. */
    private static final Pattern SECRET_FORM =
            Pattern.compile("whsec_([A-Za-z0-9+/]{4}){8,21}([A-Za-z0-9+/]{2}==|[A-Za-z0-9+/]{3}=)?");

    private final List<Loop> loops = new ArrayList<>();
    private final List<URI> addresses;
    private final Receivers receivers;
    private volatile boolean running;

    Webhooks(Environment environment, Receivers receivers, OrderEvents events, JsonMapper json, MeterRegistry meters) {

        var counters = Counter.builder("stockade.webhooks")
                .description("Attempts to deliver an order event")
                .withRegistry(meters);
        var tallies = new WebhookSender.Tallies(
                counters.withTag("outcome", "delivered"),
                counters.withTag("outcome", "failed"),
                counters.withTag("outcome", "abandoned"));
        var pending = new AtomicLong();
        Gauge.builder("stockade.webhooks.pending", pending::get)
                .description("Order events not yet delivered")
                .register(meters);

        var unaddressed = new AtomicLong();
        Gauge.builder("stockade.webhooks.unaddressed", unaddressed::get)
                .description("Order events that wait for an address that is no longer in the settings")
                .register(meters);
        this.addresses = addressesIn(environment);
        this.receivers = receivers;
        for (URI address : addresses) {

            var sender = new WebhookSender(address, receivers, events, signerIn(environment), json, tallies);

            loops.add(Loop.draining("webhooks-" + loops.size(), Duration.ofMillis(250), sender::deliver));
        }

        loops.add(Loop.frugal("webhook-gauge", Duration.ofSeconds(5), 100, () -> {
            pending.set(addresses.stream()
                    .mapToLong(address ->
                            receivers.outboxOf(Receivers.idOf(address)).size())
                    .sum());
            unaddressed.set(receivers.unaddressed());
        }));
    }

    private static List<URI> addressesIn(Environment environment) {
        var urls = Arrays.stream(environment.getProperty(URLS, String[].class, new String[0]))
                .distinct()
                .toList();
        if (urls.size() > MAX_RECEIVERS || !urls.stream().allMatch(url -> url.matches("https?://[^/\\s_@]+(/\\S*)?"))) {
            throw new BadSettingException(
                    URLS, "at most " + MAX_RECEIVERS + " http(s) addresses with commas between them");
        }
        return urls.stream().map(URI::create).toList();
    }

    private static Webhook signerIn(Environment environment) {
        String secret = environment.getProperty(SECRET, "").strip();
        if (!SECRET_FORM.matcher(secret).matches()) {
            throw new BadSettingException(
                    SECRET, "whsec_ followed by 24 to 64 random bytes in Base64 (openssl rand -base64 32)");
        }
        try {
            return new Webhook(secret);
        } catch (EmptyWebhookSecretException e) {
            throw new IllegalStateException("The secret's form was checked", e);
        }
    }

    @Override
    public void start() {
        receivers.reconcile(addresses);
        loops.forEach(Loop::start);
        running = true;
    }

    @Override
    public void stop() {
        loops.forEach(Loop::stop);
        running = false;
    }

    @Override
    public boolean isRunning() {
        return running;
    }
}
