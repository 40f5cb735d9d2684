package dev.stockade.inventory.events;

import static dev.stockade.inventory.RunningInventory.RECEIVER;
import static dev.stockade.inventory.RunningInventory.action;
import static dev.stockade.inventory.RunningInventory.atOnce;
import static dev.stockade.inventory.RunningInventory.bean;
import static dev.stockade.inventory.RunningInventory.call;
import static dev.stockade.inventory.RunningInventory.column;
import static dev.stockade.inventory.RunningInventory.lapse;
import static dev.stockade.inventory.RunningInventory.newProduct;
import static dev.stockade.inventory.RunningInventory.ok;
import static dev.stockade.inventory.RunningInventory.order;
import static dev.stockade.inventory.RunningInventory.request;
import static dev.stockade.inventory.RunningInventory.reserve;
import static dev.stockade.inventory.RunningInventory.settle;
import static dev.stockade.inventory.RunningInventory.sql;
import static dev.stockade.inventory.RunningInventory.unique;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.stockade.inventory.WebhookReceiver.Attempt;
import dev.stockade.web.Paging;
import io.micrometer.core.instrument.MeterRegistry;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import tools.jackson.databind.JsonNode;

class OrderEventsTest {

    private final String buyer = unique("buyer");

    @Test
    void aReaderWhoKeepsUpWithParallelWritersSeesEachChangeOnce() {
        var skus = IntStream.range(0, 4).mapToObj(i -> newProduct(20)).toList();
        var seen = new ArrayList<String>();
        String cursor = readToEnd("", new ArrayList<>());
        var writers = CompletableFuture.supplyAsync(() -> atOnce(
                4,
                i -> IntStream.range(0, 15)
                        .mapToObj(n -> order(buyer, skus.get(i), 1))
                        .toList()));
        while (!writers.isDone()) {
            cursor = readToEnd(cursor, seen);
        }
        assertThat(readToEnd(readToEnd(cursor, seen), seen)).isNotEmpty();
        assertThat(seen)
                .containsExactlyInAnyOrderElementsOf(
                        writers.join().stream().flatMap(List::stream).toList());
    }

    @Test
    void anOrdersEventsTellWhatHappenedAndWhoDidIt() {
        var request = request(buyer, newProduct(1), 1);
        request.putObject("metadata").put("address", "1 \"High\" Street");
        reserve(request);
        String order = request.get("id").asString();
        settle(order, action("Extend", "seconds", 5));
        lapse(order);
        settle(order, action("Cancel"));
        JsonNode events =
                ok("GET", "/api/admin/order-events?orderId=" + order, null).get("items");
        assertThat(column(events, "type")).containsExactly("order.placed", "order.extended", "order.expired");
        assertThat(column(events, "actor")).containsExactly("buyer", "operator", "system");
        assertThat(events.at("/0/order/metadata/address").asString()).isEqualTo("1 \"High\" Street");
    }

    @Test
    void aCursorThatNoIdMayReachForYearsIsRefused() {
        String future = Paging.cursorOf(
                Long.toString(Instant.parse("2200-01-01T00:00:00Z").toEpochMilli() * 1000));

        assertThat(call("GET", "/api/admin/order-events?cursor=" + future, null)
                        .body()
                        .get("detail")
                        .asString())
                .contains("would miss events");
    }

    @Test
    void aRefusedWebhookIsSentAgainUnderTheSameIdAndBlocksNoOther() {
        RECEIVER.refusedBuyers.add(buyer);
        String refused = order(buyer, newProduct(1), 1);
        String other = order("other", newProduct(1), 1);
        await().atMost(Duration.ofMinutes(1))
                .until(() -> !RECEIVER.attemptsFor(refused).isEmpty()
                        && !RECEIVER.attemptsFor(other).isEmpty());

        RECEIVER.refusedBuyers.remove(buyer);
        await().atMost(Duration.ofMinutes(1))
                .until(() -> RECEIVER.attemptsFor(refused).stream().anyMatch(Attempt::accepted));
        assertThat(RECEIVER.attemptsFor(refused).stream().map(Attempt::id).distinct())
                .hasSize(1);
        assertThat(RECEIVER.attemptsFor(refused).get(0).body().get("type").asString())
                .isEqualTo("order.placed");
    }

    @Test
    void aWebhookIsGivenUpAfterItsLastAttempt() {
        RECEIVER.refusedBuyers.add(buyer);
        String order = order(buyer, newProduct(1), 1);
        var abandoned = bean(MeterRegistry.class)
                .get("stockade.webhooks")
                .tag("outcome", "abandoned")
                .counter();
        await().atMost(Duration.ofMinutes(1)).until(() -> {
            sql(
                    "update webhook_delivery set attempts = greatest(attempts, 14), due_at = now() where attempts < 15"
                            + " and event_id in (select id from order_event where order_id = ?::uuid)",
                    order);
            return abandoned.count() == 1;
        });
    }

    private String readToEnd(String from, List<String> seen) {
        for (String cursor = from; ; ) {
            JsonNode page = ok("GET", "/api/admin/order-events?limit=500&cursor=" + cursor, null);
            page.get("items")
                    .valueStream()
                    .filter(event -> event.at("/order/buyerId").asString().equals(buyer))
                    .forEach(event -> seen.add(event.get("orderId").asString()));
            cursor = page.get("next").asString();
            if (page.get("items").isEmpty()) {
                return cursor;
            }
        }
    }
}
