package dev.stockade.system.faults.check;

import static dev.stockade.system.faults.check.Violation.Kind.DOUBLED;
import static dev.stockade.system.faults.check.Violation.Kind.LOST;
import static dev.stockade.system.faults.check.Violation.Kind.WRONG;
import static org.assertj.core.api.Assertions.assertThat;

import dev.stockade.system.faults.history.Request;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;

/** Dan's order is placed, paid and refunded. */
class EveryChangeIsToldTest {

    private static final String WHOLE = "PENDING_PAYMENT PAID REFUNDED";

    @Test
    void webhooksMayRepeatAndComeInAnyOrder() {
        assertThat(verdictOn(WHOLE, "PAID REFUNDED PENDING_PAYMENT PAID")).isEmpty();
    }

    @Test
    void theFeedMayNotSkipRepeatOrReorder() {
        assertThat(verdictOn("PENDING_PAYMENT REFUNDED", WHOLE)).containsExactly(LOST);
        assertThat(verdictOn(WHOLE + " REFUNDED", WHOLE)).containsExactly(DOUBLED);
        assertThat(verdictOn("PAID PENDING_PAYMENT REFUNDED", WHOLE)).containsExactly(WRONG);
    }

    @Test
    void webhooksMayNotSkipOrInvent() {
        assertThat(verdictOn(WHOLE, "PENDING_PAYMENT PAID")).containsExactly(LOST);
        assertThat(verdictOn(WHOLE, WHOLE + " EXPIRED")).containsExactly(WRONG);
    }

    private static List<Violation.Kind> verdictOn(String feed, String webhooks) {
        var builder = new HistoryBuilder();
        builder.orders.keySet().retainAll(Set.of("dan"));
        builder.timedOut(900, new Request.ReadFeed(""));
        builder.answered(1_000, new Request.ReadFeed(""), Map.of("items", events(feed)));
        builder.answered(HistoryBuilder.END, new Request.ReadWebhooks(), events(webhooks));
        return builder.violations(List.of(new EveryChangeIsTold())).stream()
                .map(Violation::kind)
                .toList();
    }

    private static List<Map<String, String>> events(String statuses) {
        return Stream.of(statuses.split(" "))
                .map(status -> Map.of("orderId", "dan", "status", status))
                .toList();
    }
}
