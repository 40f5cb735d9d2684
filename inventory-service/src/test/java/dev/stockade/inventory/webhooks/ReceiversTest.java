package dev.stockade.inventory.webhooks;

import static dev.stockade.inventory.RunningInventory.bean;
import static dev.stockade.inventory.RunningInventory.newProduct;
import static dev.stockade.inventory.RunningInventory.order;
import static dev.stockade.inventory.RunningInventory.sql;
import static org.assertj.core.api.Assertions.assertThat;

import dev.stockade.inventory.events.OrderEvents;
import java.net.URI;
import java.util.List;
import java.util.UUID;
import java.util.stream.Stream;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.springframework.jdbc.core.simple.JdbcClient;
import org.springframework.transaction.support.TransactionTemplate;

/** Each case runs in a transaction that is rolled back, so the running service's own receiver is left alone. */
class ReceiversTest {

    private final JdbcClient jdbc = bean(JdbcClient.class);
    private final Receivers receivers = bean(Receivers.class);

    /** Each start names its addresses. Two events happen after the first start, and one of them has been tried. */
    @ParameterizedTest(name = "{0}")
    @CsvSource(delimiter = '|', textBlock = """
            a, b         | b=2     | 0
            a c, b c     | b=2 c=2 | 0
            a, b c       | b=0 c=0 | 2
            a c, b       | b=0     | 4
            a, -         | -       | 2
            a, -, a      | a=2     | 0
            a, -, b      | b=2     | 0
            a c, c, b    | b=2     | 2
            a, a b       | a=2 b=0 | 0
            """)
    void noWaitingEventIsDropped(String starts, String waiting, long unaddressed) {
        String order = order("buyer", newProduct(1), 1);
        bean(TransactionTemplate.class).executeWithoutResult(transaction -> {
            transaction.setRollbackOnly();
            sql("lock table webhook_receiver in exclusive mode; delete from webhook_receiver");
            var settings =
                    Stream.of(starts.split(", ")).map(ReceiversTest::addresses).toList();
            receivers.reconcile(settings.get(0));
            happen(order);
            for (URI address : settings.get(0)) {
                var outbox = new Outbox(jdbc, address);
                outbox.collect(10);
                outbox.retryLater(outbox.claim(10).keySet());
            }
            happen(order);

            settings.stream().skip(1).forEach(receivers::reconcile);

            assertThat(settings.get(settings.size() - 1).stream()
                            .map(this::describe)
                            .reduce((a, b) -> a + " " + b)
                            .orElse("-"))
                    .isEqualTo(waiting);
            assertThat(receivers.unaddressed()).isEqualTo(unaddressed);
        });
    }

    private static void happen(String order) {
        bean(OrderEvents.class)
                .append(List.of(new OrderEvents.Happened(
                        UUID.fromString(order), OrderEvents.Type.EXTENDED, "PENDING_PAYMENT", "operator")));
    }

    private String describe(URI address) {
        var outbox = new Outbox(jdbc, address);
        outbox.collect(10);
        return address.getPath().substring(1) + "=" + outbox.pending();
    }

    private static List<URI> addresses(String names) {
        return Stream.of(names.split(" "))
                .filter(name -> !name.equals("-"))
                .map(name -> URI.create("http://127.0.0.1:1/" + name))
                .toList();
    }
}
