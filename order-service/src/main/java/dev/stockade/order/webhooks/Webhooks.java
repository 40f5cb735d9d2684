package dev.stockade.order.webhooks;

import dev.stockade.order.events.OrderEvents;
import dev.stockade.support.Loop;
import io.micrometer.core.instrument.Counter;
import io.micrometer.core.instrument.Gauge;
import io.micrometer.core.instrument.MeterRegistry;
import java.net.URI;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.atomic.AtomicLong;
import org.springframework.boot.context.properties.EnableConfigurationProperties;
import org.springframework.context.SmartLifecycle;
import org.springframework.stereotype.Component;
import tools.jackson.databind.json.JsonMapper;

/** Runs a sender for each address in the settings, so that one receiver that is down delays no other. */
@Component
@EnableConfigurationProperties(WebhookSettings.class)
class Webhooks implements SmartLifecycle {

    private final List<Loop> loops = new ArrayList<>();
    private final List<URI> addresses;
    private final Receivers receivers;
    private volatile boolean running;

    Webhooks(WebhookSettings settings, Receivers receivers, OrderEvents events, JsonMapper json, MeterRegistry meters) {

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
        this.addresses = settings.urls().stream().map(URI::create).toList();
        this.receivers = receivers;
        for (URI address : addresses) {

            var sender = new WebhookSender(address, receivers, events, settings.signer(), json, tallies);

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
