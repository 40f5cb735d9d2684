package dev.stockade.system;

import static dev.stockade.system.Operator.PRICE;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.stockade.system.Operator.Stock;
import java.io.IOException;
import java.time.Duration;
import java.util.Map;
import java.util.UUID;
import org.junit.jupiter.api.Test;
import tools.jackson.databind.JsonNode;

/** A shopper's steps, through the gateway and all three services behind it. */
class JourneyIT {

    private final RunningShop shop = RunningShop.shared();
    private final ShopClient client = shop.client();
    private final Operator operator = client.operator();

    @Test
    void aGuestFindsTheSampleSaleFillsACartOrdersAndPays() {
        JsonNode products =
                client.visitor().get("/api/products?sale=winter-drop").expect(200);
        assertThat(products.findValuesAsString("sku")).contains("parka-01", "watch-01");
        Stock before = operator.stock("parka-01");
        Buyer guest = client.newGuest();

        guest.addToCart("parka-01", 1).expect(200);
        JsonNode cart = guest.addToCart("watch-01", 1).expect(200);
        JsonNode order =
                guest.checkOut(cart.get("version").asString(), "my order").expect(201);

        assertThat(order.get("total")).isEqualTo(cart.get("total"));
        assertThat(guest.cart().expect(200).get("lines")).isEmpty();
        assertThat(status(guest.pay(order.get("id").asString()))).isEqualTo("PAID");
        assertThat(operator.stock("parka-01").sold()).isEqualTo(before.sold() + 1);
        guest.buy("parka-01", 1).expect(409, "LIMIT_EXCEEDED");
    }

    @Test
    void theLastUnitComesBackByCancellationRefundAndExpiry() {
        String sale = operator.newSale(Map.of());
        String sku = operator.newProduct(sale, 1);
        Buyer ada = client.newBuyer();
        Buyer ben = client.newBuyer();

        String cancelled = id(ada.buy(sku, 1));
        ben.buy(sku, 1).expect(409, "SOLD_OUT");
        ben.cancel(cancelled).expect(404, "UNKNOWN_ORDER");
        assertThat(status(ada.cancel(cancelled))).isEqualTo("CANCELLED");

        String refunded = id(ben.buy(sku, 1));
        operator.reportPayment(refunded, "charge-1", PRICE).expect(200);
        assertThat(status(operator.refund(refunded, true))).isEqualTo("REFUNDED");

        operator.http()
                .patch("/api/admin/sales/" + sale, Map.of("holdSeconds", 1))
                .expect(200);
        String expired = id(ada.buy(sku, 1));
        await().atMost(Duration.ofMinutes(1))
                .pollInterval(Duration.ofMillis(250))
                .until(() -> status(ada.lookUp(expired)).equals("EXPIRED"));
        ada.pay(expired).expect(409, "ORDER_CLOSED");

        assertThat(operator.stock(sku)).isEqualTo(new Stock(1, 0, 0));
        assertThat(operator.auditFindings(sku)).isEmpty();
    }

    @Test
    void moneyReportedUnderAMangledOrderIdIsListedAsOwedBack() {
        String charge = ShopClient.unique("charge");

        operator.reportPayment("9acdea17-4ceb", charge, PRICE).expect(404, "UNKNOWN_ORDER");

        assertThat(operator.all("/api/admin/refused-payments?orderId=" + new UUID(0, 0)))
                .anySatisfy(owed -> assertThat(owed.get("reference").asString()).isEqualTo(charge));
    }

    @Test
    void ordersCartsAndTokensOutliveAStopAndAKilledLauncher() throws IOException {
        String sku = operator.newProduct(5);
        Buyer buyer = client.newBuyer();
        String order = id(buyer.buy(sku, 2, "before the stop"));
        JsonNode cart = buyer.addToCart(sku, 1).expect(200);

        shop.restart();
        assertThat(buyer.cart().expect(200)).isEqualTo(cart);
        assertThat(id(buyer.buy(sku, 2, "before the stop"))).isEqualTo(order);
        buyer.pay(order).expect(200);

        shop.crashAndRestart();
        assertThat(status(buyer.lookUp(order))).isEqualTo("PAID");
        assertThat(operator.stock(sku)).isEqualTo(new Stock(3, 0, 2));
    }

    private static String id(Answer placed) {
        return placed.expect(201).get("id").asString();
    }

    private static String status(Answer order) {
        return order.expect(200).get("status").asString();
    }
}
