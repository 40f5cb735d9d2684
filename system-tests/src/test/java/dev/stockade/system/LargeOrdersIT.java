package dev.stockade.system;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import tools.jackson.databind.JsonNode;

/** Orders at their largest, a hundred lines with the longest names and the most metadata, in a shop's ordinary heaps. */
class LargeOrdersIT {

    private static final String WIDE = "😀";
    private static final int ORDERS = 150;
    private static final int MAX_PAGE_BYTES = 512 * 1024;

    private final RunningShop shop = RunningShop.shared();
    private final Operator operator = shop.client().operator();

    @Test
    void everyListOfThemEndsEarlyAndMissesNone() {
        var processes = shop.state().processes();
        String sale = operator.newSale(Map.of("holdSeconds", 3600));
        var lines = IntStream.range(0, 100)
                .mapToObj(n -> Buyer.line(largestProduct(sale), 1))
                .toList();
        var metadata = IntStream.range(0, 20).boxed().collect(Collectors.toMap(n -> "note" + n, n -> "汉".repeat(500)));
        Buyer buyer = shop.client().newBuyer();
        String before = endOfFeed();
        var ids = Crowd.of(
                ORDERS,
                n -> buyer.order(Map.of("lines", lines, "metadata", metadata), "key-" + n)
                        .expect(201)
                        .get("id")
                        .asString());

        assertThat(Crowd.of(30, n -> buyer.http().get("/api/orders?limit=500")))
                .allSatisfy(LargeOrdersIT::expectBounded);
        assertThat(everyPage(buyer.http(), "/api/orders?limit=500", "", "id")).containsExactlyInAnyOrderElementsOf(ids);
        assertThat(everyPage(operator.http(), "/api/admin/order-events?limit=500", before, "orderId"))
                .containsOnlyOnceElementsOf(ids);
        assertThat(everyPage(shop.client().visitor(), "/api/products?limit=500&sale=" + sale, "", "sku"))
                .hasSize(100)
                .doesNotHaveDuplicates();
        expectBounded(operator.http().get("/api/admin/catalog-changes?limit=500"));

        assertThat(Crowd.of(
                        ORDERS,
                        n -> operator.http()
                                .post("/api/admin/orders/" + ids.get(n) + "/cancel")
                                .status()))
                .containsOnly(200);
        assertThat(operator.auditFindings(lines.get(0).get("sku").toString())).isEmpty();
        assertThat(shop.state().processes()).isEqualTo(processes);
    }

    private String largestProduct(String sale) {
        String sku = ShopClient.unique("sku");
        var options = Stream.of("a", "b", "c")
                .collect(Collectors.toMap(end -> WIDE.repeat(29) + end, end -> WIDE.repeat(100)));
        var listed = options.entrySet().stream()
                .map(each -> Map.of("name", each.getKey(), "values", List.of(each.getValue())))
                .toList();
        operator.http()
                .put("/api/admin/listings/" + sku, Map.of("name", "n", "options", listed))
                .expect(201);
        operator.http()
                .put(
                        "/api/admin/products/" + sku,
                        Map.of(
                                "name",
                                WIDE.repeat(200),
                                "price",
                                1,
                                "total",
                                ORDERS,
                                "sale",
                                sale,
                                "listing",
                                sku,
                                "options",
                                options,
                                "imageUrl",
                                "/" + WIDE.repeat(1999)))
                .expect(201);
        return sku;
    }

    private String endOfFeed() {
        for (String cursor = ""; ; ) {
            JsonNode page = operator.http()
                    .get("/api/admin/order-events?limit=500&cursor=" + cursor)
                    .expect(200);
            if (page.get("items").isEmpty()) {
                return cursor;
            }
            cursor = page.get("next").asString();
        }
    }

    private static List<String> everyPage(Caller caller, String list, String from, String field) {
        var values = new ArrayList<String>();
        for (String cursor = from; cursor != null; ) {
            JsonNode page = expectBounded(caller.get(list + "&cursor=" + cursor));
            page.get("items").forEach(item -> values.add(item.get(field).asString()));
            cursor = page.get("items").isEmpty() ? null : page.get("next").stringValue(null);
        }
        return values;
    }

    private static JsonNode expectBounded(Answer page) {
        assertThat(page.text().getBytes(UTF_8).length).isLessThan(MAX_PAGE_BYTES);
        return page.expect(200);
    }
}
