package dev.stockade.system.compose;

import static dev.stockade.system.ShopClient.unique;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.awaitility.Awaitility.await;

import dev.stockade.system.Buyer;
import dev.stockade.system.Operator;
import dev.stockade.system.Operator.Stock;
import dev.stockade.system.Postbox;
import dev.stockade.system.ShopClient;
import java.nio.file.Path;
import java.time.Duration;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

/** The life of one shop under Compose, from release 0.1 to the last commit. docs/testing.md says what it needs. */
class ComposeDrill {

    private static final String RELEASE = "082525b";
    private static final String DOMAIN = "shop.localhost";

    private ComposeShop shop;
    private OutsideSystems outside;
    private ShopClient client;
    private String sku;

    @Test
    void aShopIsUpgradedSellsThroughChangesOfAddressAndIsRestored(@TempDir Path folder) throws Exception {
        try (var systems = new OutsideSystems();
                var composed = new ComposeShop(folder.resolve("stockade"), RELEASE)) {
            outside = systems;
            shop = composed;
            upgradeFromTheRelease();

            outside.connectTo(shop);
            shop.run("infra/compose/up --domain " + DOMAIN);
            client.operator().shipToTheUsualPlaces();
            sku = client.operator()
                    .newProduct(client.operator().newSale(Map.of("ships", true, "limitPerBuyer", 1)), 100);
            theProxyEndsTlsAndIsBelieved();
            aBuyerSignsInPaysAndIsSentAParcel();

            for (String service : List.of("order-service", "redis", "postgres", "cart-service", "gateway")) {
                shop.recreateUnderANewAddress(service);
                aBuyerSignsInPaysAndIsSentAParcel();
            }
            theProxyEndsTlsAndIsBelieved();
            inventoryServiceHasFoundRedisAgain();
            aDumpIsRestoredAndABadFileChangesNothing();
            alertsAreMailed();
        }
    }

    private void upgradeFromTheRelease() {
        shop.run("infra/compose/up");
        client = shop.client();
        String old = client.operator().newProduct(5);
        Buyer buyer = client.newBuyer();
        String order = buyer.buy(old, 2, "key").expect(201).get("id").asString();
        client.operator().reportPayment(order, "charge", 2 * Operator.PRICE).expect(200);
        buyer.addToCart(old, 1).expect(200);

        shop.run("git pull && infra/compose/backup && infra/compose/up");

        assertThat(buyer.buy(old, 2, "key").json().get("status").asString()).isEqualTo("PAID");
        assertThat(buyer.unitsInCart()).isOne();
        assertThat(client.operator().stock(old)).isEqualTo(new Stock(3, 0, 2));
        assertThat(client.operator().auditFindings(old)).isEmpty();
    }

    /** A page's preview has the shop's address as the gateway believes it to be. */
    private void theProxyEndsTlsAndIsBelieved() {
        String curl = "curl --silent --show-error --insecure --resolve %1$s:443:127.0.0.1 --resolve %1$s:80:127.0.0.1 "
                .formatted(DOMAIN);

        assertThat(shop.run(curl + "--header 'X-Forwarded-Host: forged.example' --location http://" + DOMAIN
                        + "/products/" + sku))
                .contains("https://" + DOMAIN + "/products/" + sku)
                .doesNotContain("forged");
        assertThat(shop.run(curl + "--no-buffer --max-time 2 https://" + DOMAIN + "/api/stock-events?sale="
                        + client.visitor()
                                .get("/api/products/" + sku)
                                .expect(200)
                                .get("sale")
                                .asString() + " || true"))
                .contains("IN_STOCK");
    }

    private String aBuyerSignsInPaysAndIsSentAParcel() {
        String email = unique("buyer") + "@example.com";
        String request = client.askForCode(email);
        Postbox.Letter code = outside.postbox.awaitLetter(email, "code");
        assertThat(code.link()).startsWith("https://" + DOMAIN);
        Buyer buyer = client.buyer(client.enterCode(request, code.code()));
        String cart = buyer.addToCart(sku, 1).expect(200).get("version").asString();
        String order = buyer.checkOut(cart, "key").expect(201).get("id").asString();
        buyer.address(order, Buyer.addressIn("DE", "Buyer", email)).expect(200);
        assertThat(outside.stripe.pay(buyer.paymentPage(order))).isTrue();
        outside.postbox.awaitLetter(email, "receipt");
        client.operator().fulfil(order, unique("parcel")).expect(200);
        outside.postbox.awaitLetter(email, "on its way");
        return order;
    }

    /** It would sell without. */
    private void inventoryServiceHasFoundRedisAgain() {
        String unseen = client.operator().newProduct(1_000);
        await().atMost(Duration.ofMinutes(1)).until(() -> {
            client.newBuyer().buy(unseen, 1).expect(201);
            return !shop.compose("exec -T redis redis-cli keys 'stockade:*:" + unseen + "'")
                    .isBlank();
        });
    }

    private void aDumpIsRestoredAndABadFileChangesNothing() {
        shop.run("rm infra/compose/backups/*");
        shop.compose("restart backup");
        String dump = await("a scheduled dump")
                .atMost(Duration.ofMinutes(1))
                .ignoreExceptions()
                .until(() -> shop.run("ls infra/compose/backups/*.dump"), name -> !name.isEmpty());
        Stock dumped = client.operator().stock(sku);
        String later = aBuyerSignsInPaysAndIsSentAParcel();

        assertThatThrownBy(() -> shop.run("head -c 20000 " + dump + " > cut.dump; infra/compose/restore cut.dump"))
                .hasMessageContaining("The shop is unchanged");
        client.operator().http().get("/api/admin/orders/" + later).expect(200);

        shop.run("infra/compose/restore " + dump);
        assertThat(client.operator().stock(sku)).isEqualTo(dumped);
        client.operator().http().get("/api/admin/orders/" + later).expect(404, "UNKNOWN_ORDER");
        aBuyerSignsInPaysAndIsSentAParcel();
        assertThat(client.operator().http().get("/api/admin/audit").expect(200).get("findings"))
                .isEmpty();
    }

    private void alertsAreMailed() {
        shop.compose("stop cart-service postgres");
        shop.run("rm infra/compose/backups/*");
        shop.compose("restart backup");

        await().atMost(Duration.ofMinutes(3))
                .untilAsserted(() -> assertThat(outside.postbox.lettersTo("owner@shop.example"))
                        .anyMatch(letter -> letter.subject().contains("StockadeBackupFailed"))
                        .anyMatch(letter -> letter.subject().contains("StockadeServiceDown")));
    }
}
