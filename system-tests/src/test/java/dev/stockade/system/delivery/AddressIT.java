package dev.stockade.system.delivery;

import static dev.stockade.system.ShopClient.unique;
import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.stockade.system.Buyer;
import dev.stockade.system.Caller;
import dev.stockade.system.Crowd;
import dev.stockade.system.RunningShop;
import java.net.URLEncoder;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import tools.jackson.databind.JsonNode;

class AddressIT extends ShippingTest {
    AddressIT() {
        super(RunningShop.shared());
    }

    @ParameterizedTest
    @CsvSource({"US-CA,800,348,5146", "us-ca,800,348,5146", "US-NY,500,0,4498", "US,500,0,4498", "DE,1000,798,4998"})
    void theMostSpecificZonePricesTheOrder(String region, long shipping, long tax, long total) {
        String id = held(2);
        JsonNode order = buyer.address(id, in(region)).expect(200);
        assertThat(Stream.of("subtotal", "shipping", "tax", "total")
                        .map(part -> order.get(part).asLong()))
                .containsExactly(3998L, shipping, tax, total);
        operator.reportPayment(id, id + "-short", 3998).expect(422, "AMOUNT_MISMATCH");
        operator.reportPayment(id, id, total).expect(200);
        assertThat(operator.eventsOf(id))
                .map(event -> event.at("/order/total").asLong())
                .as("as it then stood")
                .containsExactly(3998L, total, total);
        assertThat(revenue()).isEqualTo(3998);
    }

    @Test
    void nothingIsPaidBeforeThereIsAnAddressThatTheShopShipsTo() {
        String id = held(1);
        buyer.pay(id).expect(409, "DELIVERY_NEEDED");
        operator.reportPayment(id, id, 1999).expect(409, "DELIVERY_NEEDED");
        operator.http()
                .post("/api/admin/orders/" + id + "/extension", Map.of("seconds", 60))
                .expect(409, "DELIVERY_NEEDED");
        buyer.address(id, in("AQ")).expect(409, "NOT_SHIPPED_THERE");
        buyer.address(id, in("US-California")).expect(400, "INVALID_REQUEST");
        shop.client().newBuyer().address(id, in("US")).expect(404, "UNKNOWN_ORDER");
        assertThat(typesOf(id)).containsExactly("placed");
        assertThat(shop.client()
                        .visitor()
                        .get("/api/shop")
                        .expect(200)
                        .get("shipsTo")
                        .toString())
                .contains("US-CA");
    }

    @Test
    void aPaymentFixesTheTotalAndTheParcelFixesTheAddress() {
        String id = addressed(1);
        operator.http()
                .post("/api/admin/orders/" + id + "/extension", Map.of("seconds", 60))
                .expect(200);
        buyer.address(id, in("DE")).expect(409, "TOTAL_FIXED");
        buyer.address(id, Buyer.addressIn("US-CA", "Zoe B", email)).expect(200);
        buyer.pay(id).expect(200);
        JsonNode moved = operator.http()
                .put("/api/admin/orders/" + id + "/delivery", in("DE"))
                .expect(200);
        assertThat(moved.at("/delivery/country").asString() + moved.get("total"))
                .isEqualTo("DE3002");
        assertThat(toShip(operator.fulfil(id, "parcel").expect(200))).isEqualTo("1×9");
        buyer.address(id, in("US-CA")).expect(409, "ALREADY_FULFILLED");
        assertThat(buyer.http()
                        .get("/api/orders/defaults")
                        .expect(200)
                        .at("/delivery/country")
                        .asString())
                .isEqualTo("DE");
    }

    @Test
    void anAddressThatRacesAPaymentNeverLeavesAnotherTotalPaid() {
        operator.adjust(nine, 20, "more").expect(200);
        Crowd.of(20, n -> {
            String id = addressed(1);
            Crowd.of(2, side -> side == 0 ? buyer.address(id, in("DE")) : operator.reportPayment(id, id, 3002));
            JsonNode order = operator.order(id);
            assertThat(order.get("status").asString() + order.get("total")).isIn("PAID3002", "PENDING_PAYMENT2999");
            return id;
        });
    }

    @Test
    void aFreeOrderIsPaidOnlyOnceItsAddressLeavesItFree() {
        operator.http().patch("/api/admin/products/" + nine, Map.of("price", 0)).expect(200);
        String id = held(1);
        assertThat(buyer.address(id, in("US")).expect(200).get("status").asString())
                .isEqualTo("PENDING_PAYMENT");
        assertThat(buyer.address(id, in("NZ")).expect(200).get("status").asString())
                .isEqualTo("PAID");
        assertThat(typesOf(id)).containsExactly("placed", "addressed", "addressed", "paid");
    }

    @Test
    void aKeySeesAnAddressOnlyIfItsJobNeedsOne() {
        String id = addressed(1);
        String url = "/api/admin/orders/" + id;
        Caller payments = keyFor("payments");
        assertThat(Stream.of(
                                payments.get(url),
                                payments.post(url + "/extension", Map.of("seconds", 60)),
                                payments.post(url + "/payment", Map.of("reference", id, "amount", 3002)),
                                payments.post(url + "/payment?", Map.of("reference", id, "amount", 3002)),
                                operator.http().get("/api/admin/order-events?orderId=" + id))
                        .map(answer -> answer.expect(200).toString()))
                .noneMatch(text -> text.contains("Main Street") || text.contains(email));
        assertThat(keyFor("fulfilment").get(url).text()).contains("Main Street");
    }

    @Test
    void staffFindAnOrderByItsEmailOrItsRecipient() {
        String name = unique("Ångström").replace("-", "");
        String id = held(1);
        buyer.address(id, Buyer.addressIn("US", "Zoë " + name, email)).expect(200);
        for (String search :
                List.of(email.toUpperCase(Locale.ROOT), name, name.replace("Å", "a") + " zoe", id.substring(0, 8))) {
            assertThat(operator.all("/api/admin/orders?search=" + URLEncoder.encode(search, UTF_8)))
                    .map(order -> order.get("id").asString())
                    .as(search)
                    .containsExactly(id);
        }
        assertThat(operator.all("/api/admin/orders?search=%25")).isEmpty();
    }

    @Test
    void aRegionIsInOneZone() {
        operator.http()
                .put(
                        "/api/admin/shipping-zones/" + unique("zone"),
                        Map.of("name", "Again", "regions", List.of("de"), "fee", 1))
                .expect(409, "ALREADY_EXISTS");
    }
}
