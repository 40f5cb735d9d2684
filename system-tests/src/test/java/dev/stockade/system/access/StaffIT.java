package dev.stockade.system.access;

import static dev.stockade.system.ShopClient.unique;
import static org.assertj.core.api.Assertions.assertThat;

import dev.stockade.system.Buyer;
import dev.stockade.system.Operator;
import dev.stockade.system.RunningShop;
import dev.stockade.system.ShopClient;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import org.junit.jupiter.api.Test;
import tools.jackson.databind.JsonNode;

class StaffIT {

    private final ShopClient client = RunningShop.shared().client();
    private final Operator operator = client.operator();
    private final String email = unique("Kim") + "@shop.example";
    private final String id = operator.addStaff(email, "merchandiser");

    @Test
    void changesNameThePersonUntilTheyAreRemoved() {
        Operator kim = client.signInAsStaff(email.toLowerCase(Locale.ROOT));
        String sku = kim.newProduct(5);
        String order = client.newBuyer().buy(sku, 1).expect(201).get("id").asString();
        kim.http().get("/api/admin/orders/" + order).expect(403, "FORBIDDEN");

        operator.http()
                .patch("/api/admin/staff/" + id, Map.of("role", "support"))
                .expect(200);
        kim.http().post("/api/admin/orders/" + order + "/cancel").expect(200);
        kim.adjust(sku, 1, "key").expect(403, "FORBIDDEN");

        assertThat(List.of(
                        operator.http().get("/api/admin/catalog-changes").json().at("/items/0"),
                        operator.eventsOf(order).get(1)))
                .map(change -> change.get("actor").asString())
                .containsOnly("staff:" + email);

        operator.http().delete("/api/admin/staff/" + id).expect(204);
        kim.http().get("/api/admin/me").expect(401, "UNAUTHENTICATED");
        operator.addStaff(email, "owner");
        kim.http().get("/api/admin/me").expect(401, "UNAUTHENTICATED");
    }

    @Test
    void aBuyersCodeAndTokenOpenNoConsoleUnderTheSameAddress() {
        String requestId = client.askForCode(email);
        String link = client.latestMailTo(email).replaceFirst("(?s).*#sign-in=[^.]+\\.(\\w+).*", "$1");

        client.visitor()
                .post("/api/sign-in/staff-tokens", Map.of("requestId", requestId, "code", link))
                .expect(401);

        client.buyer(client.enterCode(requestId, link))
                .http()
                .get("/api/admin/me")
                .expect(403, "FORBIDDEN");
    }

    @Test
    void aStrangerIsAnsweredLikeStaffAndSentNothing() {
        String stranger = unique("stranger") + "@shop.example";

        client.visitor()
                .post("/api/sign-in/staff-codes", Map.of("email", stranger))
                .expect(202);

        assertThat(operator.all("/api/admin/mail?to=" + stranger)).isEmpty();
    }

    @Test
    void aCodeThatWasMailedBeforeARemovalSignsNobodyIn() {
        JsonNode request = client.visitor()
                .post("/api/sign-in/staff-codes", Map.of("email", email))
                .expect(202);
        String code = client.latestCodeFor(email);
        operator.http().delete("/api/admin/staff/" + id).expect(204);

        assertThat(code).hasSize(10);
        client.visitor()
                .post("/api/sign-in/staff-tokens", Map.of("requestId", request.get("requestId"), "code", code))
                .expect(401);
    }

    @Test
    void theWarehouseSeesAnAddressOnceItsOrderIsPaid() {
        operator.shipToTheUsualPlaces();
        operator.http()
                .patch("/api/admin/staff/" + id, Map.of("role", "warehouse"))
                .expect(200);
        Operator kim = client.signInAsStaff(email);
        Buyer ann = client.newBuyer();
        String order = ann.buy(operator.newProduct(operator.newSale(Map.of("ships", true)), 1), 1)
                .expect(201)
                .get("id")
                .asString();
        ann.address(order, Buyer.addressIn("US", "Ann", "ann@example.com")).expect(200);
        assertThat(kim.order(order).has("delivery")).isFalse();

        ann.pay(order).expect(200);

        assertThat(kim.order(order).has("delivery")).isTrue();
    }
}
