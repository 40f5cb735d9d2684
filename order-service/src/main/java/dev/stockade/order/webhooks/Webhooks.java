package dev.stockade.order.webhooks;

import dev.stockade.order.events.OrderEvents;
import dev.stockade.support.Loop;
import io.micrometer.core.instrument.Counter;
import io.micrometer.core.instrument.MeterRegistry;
import java.net.URI;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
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

    Webhooks(
            WebhookSettings settings,
            Receivers receivers,
            FailedDeliveries failures,
            OrderEvents events,
            JsonMapper json,
            MeterRegistry meters) {

        var counters = Counter.builder("stockade.webhooks")
                .description("Attempts to deliver an order event")
                .withRegistry(meters);
        var tallies = new WebhookSender.Tallies(
                counters.withTag("outcome", "delivered"),
                counters.withTag("outcome", "failed"),
                counters.withTag("outcome", "abandoned"));

        this.addresses = settings.receivers().stream().map(Receiver::address).toList();
        this.receivers = receivers;
        for (Receiver receiver : settings.receivers()) {
            var sender = new WebhookSender(receiver, receivers, failures, events, json, tallies);

            loops.add(Loop.draining("webhooks-" + loops.size(), Duration.ofMillis(250), sender::deliver));
        }

        loops.add(Loop.draining("old-webhook-failures", Duration.ofHours(1), failures::forgetOld));
        loops.add(Loop.gauge(
                "stockade.webhooks.pending",
                "Order events not yet delivered",
                meters,
                () -> settings.receivers().stream()
                        .mapToLong(receiver -> receivers.outboxOf(receiver.id()).size())
                        .sum()));
        loops.add(Loop.gauge(
                "stockade.webhooks.unaddressed",
                "Order events that wait for an address that is no longer in the settings",
                meters,
                receivers::unaddressed));
    }

    @Override
    public void start() {
        receivers.reconcile(addresses);
        loops.forEach(Loop::start);
    }

    @Override
    public void stop() {
        loops.forEach(Loop::stop);
    }

    @Override
    public boolean isRunning() {
        return loops.stream().anyMatch(Loop::isRunning);
    }
}
