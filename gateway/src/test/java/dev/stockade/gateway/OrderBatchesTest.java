package dev.stockade.gateway;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import java.net.http.HttpRequest;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import tools.jackson.databind.JsonNode;

class OrderBatchesTest {
    private static final String PARENT = "00-4bf92f3577b34da6a3ce929d0e0e4736-00f067aa0ba902b7-01";

    private final TestGateway gateway = TestGateway.plain();

    @Test
    void aCheckoutTravelsWithItsOwnBuyerKeyTraceDeadlineAndBody() {
        long before = System.currentTimeMillis();

        JsonNode sent = gateway.buyer("auth0|李")
                .with("Idempotency-Key", "k")
                .with("traceparent", PARENT)
                .with("Stockade-Traffic", "DRY_RUN")
                .post("/api/orders", "{ not even JSON")
                .json();

        assertThat(Stream.of("/buyerId", "/actor", "/idempotencyKey", "/trace/parent", "/trace/traffic")
                        .map(field -> sent.at(field).asString()))
                .containsExactly("auth0|李", "buyer", "k", PARENT, "LIVE");
        assertThat(sent.get("body").binaryValue()).asString(UTF_8).isEqualTo("{ not even JSON");
        assertThat(sent.get("deadline").asLong()).isBetween(before + 3_000, System.currentTimeMillis() + 4_000);
    }

    @Test
    void bothKindsOfPaymentNameTheirOrderAndTheirCaller() {
        Reply reported = gateway.operator().post("/api/admin/orders/o-1/payment", "{}");
        Reply own = gateway.newBuyer().send("POST", "/api/orders/o-2/test-payment");

        assertThat(List.of(reported.text("orderId"), reported.text("actor"), own.text("orderId"), own.text("actor")))
                .containsExactly("o-1", "operator", "o-2", "buyer");
    }

    @ParameterizedTest
    @CsvSource({"201, application/json, ''", "409, application/problem+json, ''", "503, application/problem+json, 1"})
    void anAnswerHasTheHeadersOfItsStatus(int status, String type, String retryAfter) {
        Reply answer = gateway.newBuyer().post("/api/orders", Integer.toString(status));

        assertThat(answer.status()).isEqualTo(status);
        assertThat(answer.header("Content-Type")).isEqualTo(type);
        assertThat(answer.header("Retry-After")).isEqualTo(retryAfter);
    }

    @Test
    void whatIsLargeUnusualOrHandedBackTakesTheOrdinaryRouteWithItsBody() {
        Client buyer = gateway.newBuyer();

        assertThat(List.of(
                        buyer.post("/api/orders", "0"),
                        buyer.post("/api/orders", "x".repeat(2049)),
                        buyer.post("/api/orders?from=mail", "{}"),
                        buyer.with("Cookie", "x".repeat(8192)).post("/api/orders", "{}"),
                        buyer.with("Content-Type", "application/json; charset=utf-16")
                                .send("POST", "/api/orders", HttpRequest.BodyPublishers.ofString("{}"))))
                .map(received -> received.text("path") + " " + received.text("bytes"))
                .containsExactly(
                        "/api/orders 1", "/api/orders 2049", "/api/orders 2", "/api/orders 2", "/api/orders 2");
    }

    @Test
    void aBatchIsAwaitedForLongerThanTheGatewaysOtherCalls() {
        var recovery = new CompletableFuture<Void>();
        int calls = TestGateway.SERVICES.buyersCalls.get();
        TestGateway.SERVICES.stalledUntil = recovery;
        var checkout = CompletableFuture.supplyAsync(() -> gateway.newBuyer().post("/api/orders", "201"));
        try {
            await().until(() -> TestGateway.SERVICES.buyersCalls.get() > calls);
            Reply join = gateway.newBuyer().post("/api/waiting-room/drop", "{\"sku\":\"cap\",\"quantity\":1}");
            assertThat(join.status()).isEqualTo(503);
        } finally {
            recovery.complete(null);
        }

        assertThat(checkout.join().status()).isEqualTo(201);
    }
}
