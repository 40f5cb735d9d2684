package dev.stockade.order.lifecycle;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.awaitility.Awaitility.await;

import dev.stockade.contracts.Hold;
import dev.stockade.order.FakeServices;
import dev.stockade.order.OrderServiceTest;
import dev.stockade.order.payment.Payment;
import dev.stockade.order.store.Outcome;
import dev.stockade.support.servlet.Deadline;
import java.util.List;
import java.util.UUID;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.springframework.beans.factory.annotation.Autowired;
import org.springframework.jdbc.core.simple.JdbcClient;

class PaymentProcessorTest extends OrderServiceTest {

    private final String charge = "charge-" + UUID.randomUUID();

    @Autowired
    private PaymentProcessor processor;

    @Autowired
    private JdbcClient jdbc;

    @ParameterizedTest
    @ValueSource(booleans = {false, true})
    void aPaymentThatStopsBetweenTwoStepsIsFinishedWithNoRetry(boolean holdIsConfirmed) {
        Hold hold = stored(newHold());
        var lost = holdIsConfirmed ? services.buyersWhoseAnswerIsLost : services.buyersWhoseCommandIsLost;
        lost.add(buyerId);
        assertThatThrownBy(() -> report(hold)).hasMessageStartingWith("UNAVAILABLE");
        lost.remove(buyerId);

        await().untilAsserted(
                        () -> assertThat(orders.find(hold.id()).orElseThrow().paymentReference())
                                .isEqualTo(charge));
        assertThat(column("select actor from order_event where type = 'order.paid' and order_id = ?", hold))
                .containsExactly("key:till");
        await().until(() -> column("select key from outbox join payment on id = key where order_id = ?", hold)
                .isEmpty());
    }

    @Test
    void oneWhoseHoldHasExpiredMeanwhileBecomesOwedAndFreesItsReference() {
        Hold hold = stored(newHold());
        services.buyersWhoseCommandIsLost.add(buyerId);
        assertThatThrownBy(() -> report(hold)).hasMessageStartingWith("UNAVAILABLE");
        services.ledger.put(hold.id(), FakeServices.extendedAndExpired(hold));
        services.buyersWhoseCommandIsLost.remove(buyerId);

        assertThat(report(stored(newHold()))).isInstanceOf(Outcome.Accepted.class);
        assertThat(column("select code from refused_payment where order_id = ?", hold))
                .containsExactly("ORDER_CLOSED");
    }

    private Outcome report(Hold hold) {
        return processor.report(
                new Payment(hold.id(), charge, hold.total(), "key:till", false),
                new Deadline(System.currentTimeMillis() + 60_000));
    }

    private List<String> column(String sql, Hold hold) {
        return jdbc.sql(sql).param(hold.id()).query(String.class).list();
    }
}
