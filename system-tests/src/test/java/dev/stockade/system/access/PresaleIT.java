package dev.stockade.system.access;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.stockade.system.Buyer;
import dev.stockade.system.Crowd;
import dev.stockade.system.Operator;
import dev.stockade.system.RunningShop;
import dev.stockade.system.ShopClient;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import org.junit.jupiter.api.Test;
import tools.jackson.databind.JsonNode;

class PresaleIT {

    private static final String PAST = "2020-01-01T00:00:00Z";
    private static final String SOON = "2040-01-01T00:00:00Z";
    private static final String LATER = "2041-01-01T00:00:00Z";

    private final ShopClient client = RunningShop.shared().client();
    private final Operator operator = client.operator();
    private final String sale = operator.newSale(Map.of("presaleOpensAt", SOON, "opensAt", LATER, "limitPerBuyer", 1));
    private final String codes = "/api/admin/sales/" + sale + "/codes";
    private final Buyer ann = client.newBuyer();
    private final Buyer bob = client.newBuyer();

    @Test
    void membersOrderFirstFromTheSameStockAndUnderTheSameLimit() {
        String sku = operator.newProduct(sale, 2);
        operator.addCode(sale, "Friends 27", 1);
        ann.redeem(sale, " ｆriends 27\u00a0").expect(200);
        ann.redeem(sale, "FRIENDS 27").expect(200);
        bob.redeem(sale, "Friends 27").expect(403, "BAD_CODE");
        ann.redeem(operator.newSale(Map.of()), "Friends 27").expect(403, "BAD_CODE");
        ann.buy(sku, 1).expect(409, "SALE_NOT_OPEN");

        operator.editSale(sale, Map.of("presaleOpensAt", PAST));
        ann.buy(sku, 1).expect(201);
        bob.buy(sku, 1).expect(409, "SALE_NOT_OPEN");

        openToAll();
        ann.buy(sku, 1).expect(409, "LIMIT_EXCEEDED");
        bob.buy(sku, 1).expect(201);
        client.newBuyer().buy(sku, 1).expect(409, "SOLD_OUT");
    }

    @Test
    void inARushOnlyAsManyGetInAsTheCodeHasUses() {
        String sku = operator.newProduct(sale, 1_000);
        operator.addCode(sale, "vip", 60);
        operator.editSale(sale, Map.of("presaleOpensAt", PAST));
        var buyers = Crowd.of(200, n -> client.newBuyer());

        var outcomes = Crowd.of(
                200,
                n -> buyers.get(n).redeem(sale, "vip").outcome() + " "
                        + buyers.get(n).buy(sku, 1).outcome());

        assertThat(outcomes)
                .containsOnly("200 201", "BAD_CODE SALE_NOT_OPEN")
                .filteredOn("200 201"::equals)
                .hasSize(60);
    }

    @Test
    void inAWaitingRoomMembersHaveTheirOwnDrawAndThePublicSeesNoPlaceUntilItsOwn() {
        String sku = operator.newProduct(sale, 1);
        operator.editSale(sale, Map.of("waitingRoom", Map.of("turnSeconds", 600)));
        operator.addCode(sale, "vip", 99);
        var everyone = Crowd.of(20, n -> client.newBuyer());
        List<Buyer> members = everyone.subList(0, 10);
        List<Buyer> others = everyone.subList(10, 20);
        members.subList(0, 5).forEach(member -> member.redeem(sale, "vip").expect(200));
        everyone.forEach(buyer ->
                assertThat(buyer.join(sale, sku).expect(200).has("position")).isFalse());
        bob.join(sale, sku).expect(200);
        members.forEach(member -> member.redeem(sale, "vip").expect(200));

        operator.editSale(sale, Map.of("presaleOpensAt", PAST));
        await().untilAsserted(
                        () -> assertThat(positionsOf(members)).containsExactlyInAnyOrder(0, 1, 2, 3, 4, 5, 6, 7, 8, 9));
        assertThat(positionsOf(members))
                .isNotEqualTo(positionsOf(members).stream().sorted().toList());
        assertThat(positionsOf(others)).containsOnly(0);

        ann.redeem(sale, "vip").expect(200);
        ann.join(sale, sku).expect(200);
        bob.redeem(sale, "vip").expect(200);
        await().untilAsserted(() -> assertThat(positionsOf(List.of(ann, bob))).containsExactly(10, 11));

        operator.adjust(sku, 12, "more").expect(200);
        bob.awaitPlace(sale, "ADMITTED");
        bob.buy(sku, 1).expect(201);
        others.get(0).buy(sku, 1).expect(409, "SALE_NOT_OPEN");
        assertThat(operator.stock(sku)).isEqualTo(new Operator.Stock(1, 12, 0));

        openToAll();
        await().untilAsserted(
                        () -> assertThat(positionsOf(others)).containsExactlyInAnyOrder(0, 1, 2, 3, 4, 5, 6, 7, 8, 9));

        // Putting the opening off takes back the public's one turn, and none of the members'.
        operator.editSale(sale, Map.of("opensAt", LATER));
        await().untilAsserted(() -> assertThat(operator.stock(sku)).isEqualTo(new Operator.Stock(1, 12, 0)));
        ann.buy(sku, 1).expect(201);
        assertThat(operator.auditFindings(sku)).isEmpty();
    }

    @Test
    void generatedCodesAreExportedWorkOnceAndCanBeWithdrawn() {
        var form = Map.of("count", 3_000, "uses", 1);
        JsonNode made =
                operator.http().withKey("set").post(codes, form).expect(201).get("codes");
        assertThat(operator.http().withKey("set").post(codes, form).expect(201).get("codes"))
                .isEqualTo(made);
        var all = made.valueStream().map(JsonNode::asString).toList();
        assertThat(all).hasSize(3_000).doesNotHaveDuplicates().allMatch(code -> code.matches("[A-Z]{14}"));
        operator.addCode(sale, "=1+1", 2);

        ann.redeem(sale, all.get(0).toLowerCase(Locale.ROOT)).expect(200);
        ann.redeem(sale, all.get(1)).expect(200);
        bob.redeem(sale, all.get(0)).expect(403, "BAD_CODE");

        assertThat(operator.http()
                        .withHeader("Accept", "text/csv")
                        .get(codes)
                        .text()
                        .lines())
                .hasSize(3_002)
                .map(row -> row.replaceFirst(",[^,]*$", ""))
                .contains("'=1+1,2,0", all.get(0) + ",1,1", all.get(1) + ",1,0");
        assertThat(operator.http().get("/api/admin/catalog-changes").text())
                .contains("codes.created")
                .doesNotContain(all.get(0), "=1+1");

        operator.http().delete(codes).expect(204);
        bob.redeem(sale, all.get(1)).expect(403, "BAD_CODE");
        assertThat(ann.http()
                        .get("/api/sales/" + sale + "/access")
                        .expect(200)
                        .get("member")
                        .asBoolean())
                .isTrue();
    }

    @Test
    void aSaleThatIsDeletedLeavesNoMemberToTheNextOfItsName() {
        operator.addCode(sale, "vip", 9);
        ann.redeem(sale, "vip").expect(200);
        operator.http().delete("/api/admin/sales/" + sale).expect(204);
        ann.redeem(sale, "vip").expect(404, "UNKNOWN_SALE");

        operator.http().put("/api/admin/sales/" + sale, Map.of("name", "Again")).expect(201);

        ann.redeem(sale, "vip").expect(403, "BAD_CODE");
    }

    private void openToAll() {
        operator.editSale(sale, Map.of("opensAt", "2021-01-01T00:00:00Z"));
    }

    /** 0 for one who is shown none. */
    private List<Integer> positionsOf(List<Buyer> buyers) {
        return buyers.stream()
                .map(buyer -> buyer.placeIn(sale).path("position").asInt(0))
                .toList();
    }
}
