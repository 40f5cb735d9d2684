package dev.stockade.system.catalog;

import static dev.stockade.system.ShopClient.unique;
import static org.assertj.core.api.Assertions.assertThat;

import dev.stockade.system.Buyer;
import dev.stockade.system.Caller;
import dev.stockade.system.Operator;
import dev.stockade.system.RunningShop;
import dev.stockade.system.ShopClient;
import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

class ListingsIT {
    private final ShopClient client = RunningShop.shared().client();
    private final Operator operator = client.operator();
    private final Caller csv = operator.http().withHeader("Content-Type", "text/csv");
    private final String sale = operator.newSale(Map.of());

    @Test
    void theCartTheOrderItsExportAndTheReportNameTheSize() {
        String listing = operator.newListing(sale, 5, "9", "10");
        Buyer buyer = client.newBuyer();

        JsonNode cart = buyer.addToCart(listing + "-10", 2).expect(200);
        JsonNode order = buyer.checkOut(cart.get("version").asString(), "key").expect(201);
        buyer.pay(order.get("id").asString()).expect(200);
        buyer.buy(listing + "-9", 1).expect(201);

        assertThat(List.of(cart, order))
                .map(each -> each.at("/lines/0/options/Size").asString())
                .containsOnly("10");
        assertThat(export("orders?sale=" + sale)).contains(",Size: 10,", ",Size: 9,");
        JsonNode report =
                operator.all("/api/admin/sales/" + sale + "/report/listings").get(0);
        assertThat(List.of(report, report.at("/variants/0"), report.at("/variants/1")))
                .map(row -> Stream.of("available", "held", "sold", "revenue")
                        .map(figure -> row.get(figure).asInt())
                        .toList())
                .containsExactly(List.of(7, 1, 2, 3998), List.of(4, 1, 0, 0), List.of(3, 0, 2, 3998));
    }

    @Test
    void aShopifyFileImportsOnceAndAgainChangesNothing() {
        String id = unique("clog");
        String file = """
                Handle,Title,Body (HTML),Option1 Name,Option1 Value,Variant SKU,Variant Inventory Qty,Variant Price,Status
                ID,Clog,<b>Beech</b>,Size,9,,,95,active
                ID,,,,10,,4,95,
                ID-hat,Hat,,Title,Default Title,,2,20,draft
                """.replace("ID", id);
        String url = "/api/admin/product-imports?sale=" + sale;
        JsonNode preview = csv.post(url + "&dryRun=true", file).expect(200);
        assertThat(preview.get("notes").findValuesAsString("code")).contains("SKU_DERIVED", "NO_STOCK", "HIDDEN");

        JsonNode done =
                csv.post(url + "&plan=" + preview.get("plan").asString(), file).expect(200);
        operator.adjust(id + "_9", 3, "delivery").expect(200);
        JsonNode again = csv.post(url, file).expect(200);

        assertThat(List.of(done, again))
                .map(tally -> tally.get("created") + " " + tally.get("updated") + " " + tally.get("listings"))
                .containsExactly(
                        "3 0 {\"created\":2,\"updated\":0,\"unchanged\":0}",
                        "0 0 {\"created\":0,\"updated\":0,\"unchanged\":2}");
        JsonNode shown = client.visitor().get("/api/listings?sale=" + sale).expect(200);
        assertThat(shown.findValuesAsString("descriptionHtml")).containsExactly("<p><strong>Beech</strong></p>\n");
        assertThat(shown.findValues("available")).map(JsonNode::asInt).containsExactly(3, 4);
    }

    @Test
    void aPreviewDoesNotHoldOnceItsListingIsEdited() {
        String id = operator.newListing(sale, 5, "9");
        String file = "sku,listing,listingName\n%s-9,%s,Mule".formatted(id, id);
        String plan = csv.post("/api/admin/product-imports?dryRun=true", file)
                .expect(200)
                .get("plan")
                .asString();

        operator.http()
                .patch("/api/admin/listings/" + id, Map.of("description", "New"))
                .expect(200);

        csv.post("/api/admin/product-imports?plan=" + plan, file).expect(412, "EDIT_CONFLICT");
    }

    @Test
    void aRowThatWouldTwinAStoredVariantIsAMistake() {
        String id = operator.newListing(sale, 5, "9");

        JsonNode refusal = csv.post(
                        "/api/admin/product-imports",
                        "sku,name,price,total,listing,option1Name,option1Value\n%s,n,1,1,%s,Size,9"
                                .formatted(unique("twin"), id))
                .expect(422, "INVALID_IMPORT");

        assertThat(refusal.at("/errors/0/detail").asString()).contains("the same options");
    }

    @Test
    void theExportChangesNothingAndRebuildsWhatWasDeleted() {
        String id = unique("pass");
        var options = List.of(
                Map.of("name", "=Size", "values", List.of("M", "9,5", "007", "unused")),
                Map.of("name", "Day", "values", List.of("1-2", "a;=b")));
        var listing = Map.of(
                "name",
                "+1 Guest Pass",
                "description",
                "- \"One\"\n- Two;-3",
                "pictures",
                List.of("/b.jpg", "/a,b.jpg"),
                "options",
                options);
        var variants = List.of(
                Map.of(
                        "sku",
                        id + "-a",
                        "options",
                        Map.of("=Size", "007", "Day", "a;=b"),
                        "price",
                        100_000,
                        "total",
                        1000,
                        "sale",
                        sale),
                Map.of(
                        "sku",
                        id + "-b",
                        "options",
                        Map.of("=Size", "9,5", "Day", "1-2"),
                        "price",
                        0,
                        "total",
                        0,
                        "sale",
                        sale));
        String url = "/api/admin/listings/" + id;
        var before = (ObjectNode) operator.http()
                .put(url + "/grid", Map.of("listing", listing, "variants", variants))
                .expect(201);
        for (String name : List.of("+1 Guest Pass", "'Tis", " Padded ", "1E5", "TRUE")) {
            operator.http()
                    .patch("/api/admin/products/" + operator.newProduct(sale, 1), Map.of("name", name))
                    .expect(200);
        }
        String file = export("products?sale=" + sale);

        assertThat(file).doesNotContainPattern("[,;]\"?[-+=@]");
        JsonNode same = csv.post("/api/admin/product-imports", file).expect(200);
        assertThat(List.of(
                        same.get("unchanged").asInt(),
                        same.at("/listings/unchanged").asInt()))
                .containsExactly(7, 1);

        operator.http().delete(url + "?withProducts=true").expect(204);
        csv.post("/api/admin/product-imports", file).expect(200);
        var after = (ObjectNode) operator.http().get(url).expect(200);
        assertThat((JsonNode) after.without("gridVersion")).isEqualTo(before.without("gridVersion"));
    }

    @Test
    void aPageOfTheLargestListingsEndsEarly() {
        var sizes = IntStream.range(0, 100).mapToObj(Integer::toString).toArray(String[]::new);
        for (int i = 0; i < 3; i++) {
            var details = Map.of("description", "跑".repeat(10_000), "pictures", List.of("/" + "跑".repeat(1999)));
            operator.http()
                    .patch("/api/admin/listings/" + operator.newListing(sale, 1, sizes), details)
                    .expect(200);
        }

        JsonNode page =
                client.visitor().get("/api/listings?limit=500&sale=" + sale).expect(200);

        assertThat(page.get("items")).hasSize(1);
        assertThat(new Operator(client.visitor()).all("/api/listings?sale=" + sale))
                .hasSize(3);
    }

    private String export(String list) {
        return operator.http()
                .withHeader("Accept", "text/csv")
                .get("/api/admin/" + list)
                .text();
    }
}
