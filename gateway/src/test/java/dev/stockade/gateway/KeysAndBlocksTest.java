package dev.stockade.gateway;

import static dev.stockade.gateway.TestGateway.SERVICES;
import static dev.stockade.gateway.TestGateway.soon;
import static org.assertj.core.api.Assertions.assertThat;

import dev.stockade.support.access.Scope;
import java.time.Duration;
import java.time.Instant;
import java.util.Map;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;

class KeysAndBlocksTest {

    private static final String ORDERS = "/api/admin/orders";

    private final TestGateway gateway = TestGateway.plain();

    @AfterEach
    void endTheOutage() {
        SERVICES.listUnreadable = false;
    }

    @Test
    void aKeyMadeThroughAnotherGatewayWorksAtOnceUnderItsName() {
        Client key = gateway.visitor().bearing(SERVICES.newKey("support", Scope.ORDERS));

        assertThat(key.get(ORDERS).text("stockade-actor")).isEqualTo("key:support");
        assertThat(key.get("/api/orders").outcome()).isEqualTo("403 FORBIDDEN");
        assertThat(gateway.visitor().bearing("stk_guess").get(ORDERS).outcome()).isEqualTo("401 UNAUTHENTICATED");
    }

    @Test
    void aDeletionHoldsOnItsOwnGatewayAsSoonAsItIsAnswered() {
        String token = SERVICES.newKey("leaked", Scope.ORDERS);
        Client key = gateway.visitor().bearing(token);
        assertThat(key.get(ORDERS).status()).isEqualTo(200);

        SERVICES.deleteKey(token);
        gateway.operator().send("DELETE", "/api/admin/keys/leaked");

        assertThat(key.get(ORDERS).outcome()).isEqualTo("401 UNAUTHENTICATED");
    }

    @Test
    void aBlockedBuyerIsRefusedWithATokenThatWasAcceptedBefore() {
        Client bot = gateway.buyer("bot");
        assertThat(bot.get("/api/cart").status()).isEqualTo(200);

        SERVICES.block("bot");

        soon().until(() -> bot.get("/api/cart").outcome().equals("403 FORBIDDEN"));
        assertThat(bot.post("/api/orders", "{}").outcome()).isEqualTo("403 FORBIDDEN");
        assertThat(gateway.buyer("Bot").get("/api/cart").status()).isEqualTo(200);

        SERVICES.unblock("bot");
        gateway.operator().post("/api/admin/blocked-buyers/removals", "{}");
        assertThat(bot.get("/api/cart").status()).isEqualTo(200);
    }

    @Test
    void whileTheListCannotBeReadKeysStopWithinFiveSecondsAndAllElseStaysAsItWas() {
        SERVICES.block("scalper");
        Client key = gateway.visitor().bearing(SERVICES.newKey("erp", Scope.ORDERS));
        assertThat(key.get(ORDERS).status()).isEqualTo(200);

        SERVICES.listUnreadable = true;
        Instant deadline = Instant.now().plus(Duration.ofSeconds(5));

        soon().until(() -> {
            Instant sent = Instant.now();
            String outcome = key.get(ORDERS).outcome();
            assertThat(outcome).isIn(sent.isBefore(deadline) ? "200" : "too late", "503 UNAVAILABLE");
            return !outcome.equals("200");
        });
        assertThat(gateway.operator().get(ORDERS).status()).isEqualTo(200);
        assertThat(gateway.newBuyer().get("/api/orders").status()).isEqualTo(200);
        assertThat(gateway.buyer("scalper").get("/api/orders").status()).isEqualTo(403);

        SERVICES.listUnreadable = false;
        assertThat(key.get(ORDERS).status()).isEqualTo(200);
    }

    @Test
    void aGatewayThatStartsWhileTheListCannotBeReadLiftsNoBlock() {
        SERVICES.block("reseller");
        SERVICES.listUnreadable = true;
        try (var restarted = TestGateway.start(Map.of())) {
            Client reseller = restarted.buyer("reseller");
            assertThat(reseller.get("/api/cart").outcome()).isEqualTo("503 UNAVAILABLE");

            SERVICES.listUnreadable = false;
            assertThat(reseller.get("/api/cart").outcome()).isEqualTo("403 FORBIDDEN");
            assertThat(restarted.newBuyer().get("/api/cart").status()).isEqualTo(200);
        }
    }

    @Test
    void knownCallersCostOrderServiceNothing() {
        Client key = gateway.visitor().bearing(SERVICES.newKey("busy", Scope.ORDERS));
        Client buyer = gateway.newBuyer();
        key.get(ORDERS);
        int before = SERVICES.listReads.get();
        Instant start = Instant.now();

        for (int i = 0; i < 30; i++) {
            assertThat(key.get(ORDERS).status()).isEqualTo(200);
            assertThat(buyer.get("/api/orders").status()).isEqualTo(200);
        }

        // Three gateways of this JVM may each be reading once a second.
        long inTheBackground = 3 * (Duration.between(start, Instant.now()).toSeconds() + 2);
        assertThat((long) SERVICES.listReads.get() - before).isLessThanOrEqualTo(inTheBackground);
    }
}
