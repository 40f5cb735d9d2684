package dev.stockade.order.webhooks;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.stockade.order.OrderServiceTest;
import java.net.URI;
import java.time.Duration;
import java.util.List;
import java.util.UUID;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.springframework.beans.factory.annotation.Autowired;
import org.springframework.jdbc.core.simple.JdbcClient;
import org.springframework.transaction.support.TransactionTemplate;

/** Each case runs in a transaction that is rolled back, so the running service's own receiver is left alone. */
class ReceiversTest extends OrderServiceTest {

    @Autowired
    private JdbcClient jdbc;

    @Autowired
    private Receivers receivers;

    @Autowired
    private TransactionTemplate transactions;

    /** Each start names its addresses. Two events happen after the first start, and one has been tried and is not due again unless it moves. */
    @ParameterizedTest(name = "{0}")
    @CsvSource(delimiter = '|', textBlock = """
            a, b         | b=2     | 0
            a c, b c     | b=2 c=1 | 0
            a, b c       | b=0 c=0 | 2
            a c, b       | b=0     | 4
            a, -         | -       | 2
            a, -, a      | a=1     | 0
            a, -, b      | b=2     | 0
            a c, c, b    | b=2     | 2
            a, a b       | a=1 b=0 | 0
            """)
    void noWaitingEventIsDropped(String starts, String waiting, long unaddressed) {
        UUID order = stored(newHold()).id();
        await().until(() -> jdbc.sql("select count(*) from event_batch where first_id is null")
                        .query(Long.class)
                        .single()
                == 0);
        transactions.executeWithoutResult(transaction -> {
            transaction.setRollbackOnly();
            jdbc.sql("lock table webhook_receiver in exclusive mode; delete from webhook_receiver")
                    .update();
            var settings =
                    Stream.of(starts.split(", ")).map(ReceiversTest::addresses).toList();
            receivers.reconcile(settings.get(0));
            happen(order);
            for (URI address : settings.get(0)) {
                receivers.collect(Receivers.idOf(address));
                receivers.outboxOf(Receivers.idOf(address)).claim(10, Duration.ofHours(1));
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

    private void happen(UUID order) {
        jdbc.sql("""
 with numbered as (insert into event_batch (size, first_id) values (1, clock_id()) returning batch)
 insert into order_event select ?, 'order.addressed', '', '', now(), batch, 0, batch from numbered
 """).param(order).update();
    }

    private String describe(URI address) {
        receivers.collect(Receivers.idOf(address));
        return address.getPath().substring(1) + "="
                + receivers
                        .outboxOf(Receivers.idOf(address))
                        .claim(10, Duration.ZERO)
                        .size();
    }

    @Test
    void eventsWaitWithAnAlertForAnAddressThatOnlyInventoryServiceHad() {
        UUID order = stored(newHold()).id();
        await().until(() -> jdbc.sql("select count(*) from event_batch where first_id is null")
                        .query(Long.class)
                        .single()
                == 0);
        transactions.executeWithoutResult(transaction -> {
            transaction.setRollbackOnly();
            jdbc.sql("lock table webhook_receiver in exclusive mode; delete from webhook_receiver")
                    .update();
            receivers.reconcile(addresses("a"));
            jdbc.sql("update webhook_receiver set handed_over = true").update();
            receivers.reconcile(List.of());
            happen(order);
            assertThat(receivers.unaddressed()).isOne();

            receivers.reconcile(addresses("a"));
            assertThat(describe(addresses("a").get(0))).isEqualTo("a=1");
            assertThat(receivers.unaddressed()).isZero();
        });
    }

    private static List<URI> addresses(String names) {
        return Stream.of(names.split(" "))
                .filter(name -> !name.equals("-"))
                .map(name -> URI.create("http://127.0.0.1:1/" + name))
                .toList();
    }
}
