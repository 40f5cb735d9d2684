package dev.stockade.order.events;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.awaitility.Awaitility.await;

import dev.stockade.contracts.Hold;
import dev.stockade.order.FakeServices;
import dev.stockade.order.OrderServiceTest;
import dev.stockade.order.WebhookReceiver.Attempt;
import dev.stockade.support.Paging;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.UUID;
import java.util.concurrent.CompletableFuture;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.springframework.beans.factory.annotation.Autowired;
import tools.jackson.databind.json.JsonMapper;

class OrderEventsTest extends OrderServiceTest {

    @Autowired
    private OrderEventFeed feed;

    @Test
    void aReaderWhoKeepsUpWithParallelWritersSeesEachChangeOnce() {
        var seen = new ArrayList<UUID>();
        String cursor = readToEnd(null, seen);
        var writers = Stream.generate(() -> CompletableFuture.supplyAsync(
                        () -> Stream.generate(() -> stored(newHold()).id())
                                .limit(15)
                                .toList(),
                        task -> new Thread(task).start()))
                .limit(4)
                .toList();
        while (!writers.stream().allMatch(CompletableFuture::isDone)) {
            cursor = readToEnd(cursor, seen);
        }
        readToEnd(readToEnd(cursor, seen), seen);

        assertThat(seen)
                .containsExactlyInAnyOrderElementsOf(writers.stream()
                        .flatMap(writer -> writer.join().stream())
                        .toList());
    }

    @Test
    void anOrderThatIsAdoptedLateHasItsWholeHistoryOnce() {
        Hold hold = newHold();
        stored(FakeServices.extendedAndExpired(hold));
        stored(hold);

        var events = feed.read(hold.id(), Paging.of(null, null)).items();
        assertThat(events)
                .map(event -> event.type() + " " + event.actor())
                .containsExactly("order.placed buyer", "order.extended key:till", "order.expired system");
        assertThat(JsonMapper.shared()
                        .readTree(events.get(0).order())
                        .at("/metadata/gift")
                        .asString())
                .isEqualTo("\"yes\"");
    }

    @Test
    void aCursorThatNoIdMayReachForYearsIsRefused() {
        String future = Paging.cursorOf(
                Long.toString(Instant.parse("2200-01-01T00:00:00Z").toEpochMilli() * 1000));

        assertThatThrownBy(() -> feed.read(null, Paging.of(future, null))).hasMessageContaining("would miss events");
    }

    @Test
    void aRefusedWebhookIsSentAgainUnderTheSameIdAndBlocksNoOther() {
        RECEIVER.refusedBuyers.add(buyerId);
        String refused = stored(newHold()).id().toString();
        String other = stored(FakeServices.hold(UUID.randomUUID(), "other", "fingerprint", null, sku))
                .id()
                .toString();
        await().atMost(Duration.ofMinutes(1))
                .until(() -> !RECEIVER.attemptsFor(refused).isEmpty()
                        && !RECEIVER.attemptsFor(other).isEmpty());

        RECEIVER.refusedBuyers.remove(buyerId);
        await().atMost(Duration.ofMinutes(1))
                .until(() -> RECEIVER.attemptsFor(refused).stream().anyMatch(Attempt::accepted));
        assertThat(RECEIVER.attemptsFor(refused).stream().map(Attempt::id).distinct())
                .hasSize(1);
        assertThat(RECEIVER.attemptsFor(refused).get(0).body().get("type").asString())
                .isEqualTo("order.placed");
    }

    private String readToEnd(String from, List<UUID> seen) {
        for (String cursor = from; ; ) {
            var page = feed.read(null, Paging.of(cursor, "500"));
            page.items().stream()
                    .filter(event -> event.order().contains(buyerId))
                    .forEach(event -> seen.add(event.orderId()));
            cursor = page.next();
            if (page.items().isEmpty()) {
                return cursor;
            }
        }
    }
}
