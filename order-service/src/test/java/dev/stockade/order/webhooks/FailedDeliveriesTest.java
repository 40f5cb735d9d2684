package dev.stockade.order.webhooks;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.stockade.order.OrderServiceTest;
import dev.stockade.order.WebhookReceiver.Attempt;
import dev.stockade.support.Paging;
import dev.stockade.support.servlet.Actor;
import io.micrometer.core.instrument.MeterRegistry;
import java.time.Duration;
import java.util.Optional;
import java.util.UUID;
import org.awaitility.core.ConditionFactory;
import org.junit.jupiter.api.Test;
import org.springframework.beans.factory.annotation.Autowired;
import org.springframework.jdbc.core.simple.JdbcClient;

class FailedDeliveriesTest extends OrderServiceTest {

    private final ConditionFactory soon = await().atMost(Duration.ofMinutes(1));

    @Autowired
    private WebhookEndpoints webhooks;

    @Autowired
    private FailedDeliveries failures;

    @Autowired
    private JdbcClient jdbc;

    @Autowired
    private MeterRegistry meters;

    @Test
    void aDeliveryThatWasGivenUpIsListedAndCanBeSentAgainUnderItsId() {
        var entry = givenUp();
        assertThat(entry.failure()).isEqualTo("It answered 500.");
        assertThat(entry.type()).isEqualTo("order.placed");
        assertThat(webhooks.list(Paging.of(null, null)).items()).singleElement().satisfies(receiver -> {
            assertThat(receiver.origin()).matches("http://127.0.0.1:\\d+");
            assertThat(receiver.failures().givenUp()).isPositive();
        });
        assertThat(meters.get("stockade.webhooks")
                        .tag("outcome", "abandoned")
                        .counter()
                        .count())
                .isPositive();

        RECEIVER.refusedBuyers.remove(buyerId);
        assertThat(webhooks.retry(new WebhookEndpoints.Choice(entry.receiver(), entry.eventId()), new Actor("operator"))
                        .count())
                .isOne();

        soon.until(() -> listed(entry.orderId()).isEmpty());
        var attempts = RECEIVER.attemptsFor(entry.orderId().toString());
        assertThat(attempts).anyMatch(Attempt::accepted);
        assertThat(attempts.stream().map(Attempt::id).distinct()).hasSize(1);
    }

    @Test
    void itIsForgottenAfterThirtyDays() {
        var entry = givenUp();

        age(entry, "29 days");
        assertThat(listed(entry.orderId())).isPresent();
        age(entry, "2 days");
        assertThat(listed(entry.orderId())).isEmpty();
    }

    private void age(FailedDeliveries.Entry entry, String time) {
        jdbc.sql("update webhook_failure set at = at - ?::interval where event_id = ?")
                .params(time, entry.eventId())
                .update();
        failures.forgetOld();
    }

    private FailedDeliveries.Entry givenUp() {
        RECEIVER.refusedBuyers.add(buyerId);
        UUID order = stored(newHold()).id();
        soon.until(() ->
                listed(order).filter(entry -> entry.nextAttemptAt() != null).isPresent());
        return soon.until(
                () -> {
                    jdbc.sql(
                                    "update outbox set attempts = greatest(attempts, 14), due_at = now() where attempts < 15 and key = ?")
                            .param(order + " order.placed")
                            .update();
                    return listed(order).orElseThrow();
                },
                entry -> entry.nextAttemptAt() == null);
    }

    private Optional<FailedDeliveries.Entry> listed(UUID order) {
        return webhooks.listFailures(Paging.of(null, "500")).items().stream()
                .filter(entry -> entry.orderId().equals(order))
                .findAny();
    }
}
