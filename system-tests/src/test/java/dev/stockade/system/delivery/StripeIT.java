package dev.stockade.system.delivery;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.stockade.system.Crowd;
import dev.stockade.system.Postbox;
import dev.stockade.system.ReadyShop;
import dev.stockade.system.stripe.StripeStandIn;
import dev.stockade.system.stripe.StripeState;
import java.sql.SQLException;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.Stream;
import org.awaitility.core.ConditionFactory;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;

class StripeIT extends ShippingTest {
    private static final long TOTAL = 3002;

    private final StripeStandIn stripe = ReadyShop.shared().stripe();
    private final Postbox postbox = ReadyShop.shared().postbox();

    StripeIT() {
        super(ReadyShop.shared().shop());
    }

    @AfterEach
    void mendStripe() {
        stripe.suffer(StripeStandIn.Faults.NONE);
    }

    @Test
    void anOrderIsPaidAndRefundedInParts() {
        String id = held(1);
        buyer.http().post("/api/orders/" + id + "/payment-session").expect(409, "DELIVERY_NEEDED");
        buyer.address(id, in("US-CA")).expect(200);
        assertThat(Set.copyOf(Crowd.of(4, n -> buyer.paymentPage(id)))).hasSize(1);
        buyer.address(id, in("DE")).expect(409, "TOTAL_FIXED");
        stripe.pay(buyer.paymentPage(id));
        Crowd.of(
                2,
                n -> buyer.http().post("/api/orders/" + id + "/payment-checks").expect(204));
        awaitStatus(id, "PAID");
        assertThat(postbox.awaitLetter(email, "receipt").text())
                .contains("Shipping: $8.00", "Tax (7.25%): $2.03", "Total: $30.02", "Zoë Buyer");
        operator.refundPart(id, 500, List.of(), "key").expect(200);
        awaitMoney(id, TOTAL, 500);
        operator.refund(id, true).expect(200);
        awaitMoney(id, TOTAL, TOTAL);
    }

    @Test
    void withNoWebhookAndNoReturnThePaymentIsStillFound() {
        stripe.suffer(StripeStandIn.Faults.NO_EVENTS);
        String id = paid();
        stripe.state.refundInDashboard(id, TOTAL);
        awaitStatus(id, "REFUNDED");
        assertThat(operator.stock(nine).available()).isEqualTo(5);
        awaitMoney(id, TOTAL, TOTAL);
    }

    @Test
    void aPageExpiresWithItsHold() {
        holdFor(4);
        String id = addressed(1);
        String page = buyer.paymentPage(id);
        awaitStatus(id, "EXPIRED");
        assertThat(stripe.pay(page)).isFalse();
    }

    @Test
    void anAuthorisationForAHoldThatHasGoneIsCancelled() {
        String id = addressed(1);
        String page = buyer.paymentPage(id);
        stripe.suffer(StripeStandIn.Faults.DOWN);
        buyer.cancel(id).expect(200);
        assertThat(stripe.pay(page)).isTrue();
        stripe.suffer(StripeStandIn.Faults.NONE);
        awaitMoney(id, 0, 0);
    }

    @Test
    void anOutageLengthensTheHoldAndLosesNoPayment() {
        holdFor(4);
        String id = addressed(1);
        String page = buyer.paymentPage(id);
        Instant end = Instant.parse(operator.order(id).get("expiresAt").asString());
        stripe.suffer(StripeStandIn.Faults.DOWN);
        stripe.pay(page);
        soon().until(() -> Instant.now().isAfter(end.plusSeconds(3)));
        assertThat(operator.order(id).get("status").asString()).isEqualTo("PENDING_PAYMENT");
        stripe.suffer(StripeStandIn.Faults.NONE);
        awaitStatus(id, "PAID");
    }

    @Test
    void pastItsBoundAnOutageStrandsNoStock() throws SQLException {
        holdFor(4);
        String id = addressed(1);
        String page = buyer.paymentPage(id);
        stripe.suffer(StripeStandIn.Faults.DOWN);
        shop.database()
                .execute("update orders.provider_payment set keep_at_most = pay_by where order_id = '" + id + "'");
        stripe.pay(page);
        awaitStatus(id, "EXPIRED");
        assertThat(operator.stock(nine).available()).isEqualTo(5);
        stripe.suffer(StripeStandIn.Faults.NONE);
        awaitMoney(id, 0, 0);
    }

    @Test
    void aCrowdThatWaitsForPagesLeavesConnectionsForCheckouts() throws SQLException {
        String sku = operator.newProduct(100);
        var winners = Crowd.of(40, n -> shop.client().newBuyer().once(Duration.ofSeconds(30)));
        var orders = Crowd.of(
                40, n -> winners.get(n).buy(sku, 1).expect(201).get("id").asString());
        var stop = new AtomicBoolean();
        try (var session = shop.database().connect();
                var statement = session.createStatement()) {
            session.setAutoCommit(false);
            statement.execute("lock table orders.provider_payment");
            var answered = new AtomicInteger();
            var asking = CompletableFuture.runAsync(() -> Crowd.of(40, n -> {
                while (!stop.get()) {
                    winners.get(n).http().post("/api/orders/" + orders.get(n) + "/payment-session");
                    answered.incrementAndGet();
                }
                return n;
            }));
            soon().until(() -> answered.get() > 0);

            for (int i = 0; i < 5; i++) {
                buyer.once(Duration.ofSeconds(30)).buy(sku, 1).expect(201);
            }

            stop.set(true);
            session.rollback();
            asking.join();
        } finally {
            stop.set(true);
        }
    }

    @Test
    void aCaptureThatFailsCancelsTheOrder() {
        String id = addressed(1);
        stripe.state.declineCaptureOf(id);
        stripe.pay(buyer.paymentPage(id));
        awaitStatus(id, "CANCELLED");
        assertThat(operator.order(id).get("cancelReason").asString()).isEqualTo("CAPTURE_FAILED");
        assertThat(typesOf(id)).containsExactly("placed", "addressed", "cancelled");
        assertThat(operator.stock(nine).available()).isEqualTo(5);
        awaitMoney(id, 0, 0);
        postbox.awaitLetter(email, "did not go through");
    }

    @Test
    void aRefundInTheDashboardStopsTheParcelUntilStaffLetItGo() {
        String id = paid();
        stripe.state.refundInDashboard(id, 800);
        soon().until(() -> operator.order(id).has("stopped"));
        operator.fulfil(id, "parcel").expect(409, "SHIPMENT_STOPPED");
        assertThat(operator.all("/api/admin/shipments?sale=" + sale)).isEmpty();
        operator.refundPart(id, 200, List.of(), "key").expect(200);
        awaitMoney(id, TOTAL, 1000);
        Crowd.of(
                2,
                n -> operator.http()
                        .post("/api/admin/orders/" + id + "/resumption")
                        .expect(200));
        assertThat(typesOf(id)).containsOnlyOnce("stopped", "resumed");
        assertThat(operator.fulfil(id, "parcel").expect(200).get("refunded").asLong())
                .isEqualTo(1000);
    }

    @Test
    void aDisputeStopsTheParcelAndARefundThatStripeWillNotMakeIsListedAsOwed() {
        String id = paid();
        operator.refundPart(id, 100, List.of(), "first").expect(200);
        awaitMoney(id, TOTAL, 100);
        stripe.state.failLatestRefund(id);
        stripe.state.dispute(id);
        soon().until(() -> operator.order(id).has("stopped"));
        operator.fulfil(id, "parcel").expect(409, "SHIPMENT_STOPPED");
        operator.refundPart(id, 200, List.of(), "second").expect(200);
        soon().untilAsserted(() -> assertThat(operator.all("/api/admin/refused-payments?orderId=" + id))
                .map(owed -> owed.get("amount").asLong())
                .containsExactlyInAnyOrder(100L, 200L));
    }

    @Test
    void anAmountThatStripeRefusesIsExplained() {
        operator.http()
                .patch("/api/admin/products/" + nine, Map.of("price", 10))
                .expect(200);
        String id = held(1);
        buyer.address(id, in("NZ")).expect(200);
        assertThat(buyer.http()
                        .post("/api/orders/" + id + "/payment-session")
                        .expect(409, "PAYMENT_REFUSED")
                        .get("detail")
                        .asString())
                .contains("at least $0.50");
    }

    @Test
    void theWebhookTakesOnlyWhatStripeHasJustSigned() {
        String body = "{\"data\":{\"object\":{}}}";
        assertThat(Stream.of(
                                stripe.signatureOf(body, Instant.now()),
                                stripe.signatureOf(body + " ", Instant.now()),
                                stripe.signatureOf(body, Instant.now().minusSeconds(301)),
                                "t",
                                "t=x",
                                "")
                        .map(signature -> shop.client()
                                .visitor()
                                .withHeader("Stripe-Signature", signature)
                                .post("/api/stripe/webhook", body)
                                .status()))
                .containsExactly(200, 400, 400, 400, 400, 400);
    }

    @Test
    void mailWaitsForItsServerAndCodesGoFirst() {
        postbox.close();
        try {
            paid();
            soon().untilAsserted(() -> assertThat(operator.all("/api/admin/outgoing-mail?state=WAITING&to=" + email))
                    .singleElement()
                    .matches(mail -> mail.has("failure")));
            shop.client().askForCode(email);
            soon().until(() -> operator.all("/api/admin/outgoing-mail?state=WAITING&to=" + email).stream()
                    .allMatch(mail -> mail.has("failure")));
            assertThat(operator.http()
                            .post("/api/admin/readiness/MAIL")
                            .expect(200)
                            .get("state")
                            .asString())
                    .isEqualTo("FAILS");
        } finally {
            postbox.start();
        }
        soon().untilAsserted(() -> assertThat(postbox.lettersTo(email))
                .map(letter -> letter.subject().contains("code"))
                .containsExactly(true, false));
        operator.http().get("/api/admin/mail").expect(404, "NOT_FOUND");
    }

    @Test
    void refusedMailCanBeSentAgain() throws SQLException {
        shop.client().askForCode(email);
        soon().until(() ->
                operator.all("/api/admin/outgoing-mail?state=SENT&to=" + email).size() == 1);
        shop.database().execute("update orders.mail set state = 'REFUSED' where recipient = '" + email + "'");
        assertThat(Stream.of(1, 2)
                        .map(time -> operator.http()
                                .post("/api/admin/outgoing-mail/retries")
                                .expect(200)
                                .get("count")
                                .asInt()))
                .containsExactly(1, 0);
        soon().until(() -> postbox.lettersTo(email).size() == 2);
    }

    private String paid() {
        String id = addressed(1);
        stripe.pay(buyer.paymentPage(id));
        awaitStatus(id, "PAID");
        return id;
    }

    private void holdFor(int seconds) {
        operator.http()
                .patch("/api/admin/sales/" + sale, Map.of("holdSeconds", seconds))
                .expect(200);
    }

    private void awaitStatus(String id, String status) {
        soon().untilAsserted(() ->
                assertThat(operator.order(id).get("status").asString()).isEqualTo(status));
    }

    private void awaitMoney(String id, long captured, long refunded) {
        soon().untilAsserted(() ->
                assertThat(stripe.state.moneyOf(id)).isEqualTo(new StripeState.Money(0, captured, refunded, false)));
    }

    private static ConditionFactory soon() {
        return await().atMost(Duration.ofSeconds(40));
    }
}
