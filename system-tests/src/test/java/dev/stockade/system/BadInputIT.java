package dev.stockade.system;

import static dev.stockade.system.Endpoints.ADJUSTMENT;
import static dev.stockade.system.Endpoints.LINE;
import static dev.stockade.system.Endpoints.ORDER;
import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import org.assertj.core.api.SoftAssertions;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

/** Each endpoint is sent requests that are right but for one thing. Each gets a problem answer, and nothing changes. */
class BadInputIT {

    private final ShopClient client = RunningShop.shared().client();
    private final Operator operator = client.operator();
    private final Buyer buyer = client.newBuyer();
    private final String sale = operator.newSale(Map.of());
    private final String sku = operator.newProduct(sale, 10);
    private final String held = buyer.buy(sku, 1).expect(201).get("id").asString();
    private final String paid = buyer.buy(sku, 1).expect(201).get("id").asString();
    private final SoftAssertions softly = new SoftAssertions();
    private List<String> before;

    @BeforeEach
    void payOneOrder() {
        buyer.pay(paid).expect(200);
        before = everything();
    }

    @AfterEach
    void nothingHasChanged() {
        softly.assertThat(everything()).isEqualTo(before);
        softly.assertAll();
    }

    @ParameterizedTest(name = "{0} {1}")
    @MethodSource("dev.stockade.system.Endpoints#fields")
    void aBadField(String call, String body, List<String> values) {
        values.forEach(value -> refuse(call, body.replace("?", value), "INVALID_REQUEST"));
    }

    @ParameterizedTest(name = "{0}")
    @MethodSource("dev.stockade.system.Endpoints#goodRequests")
    void aBadBody(String call, String good) {
        String open = good.substring(0, good.length() - 1);
        String everyFieldTwice = open + "," + good.substring(1);
        Stream.of("", "null", "7", "[" + good + "]", open, good + good, open + ",'extra':1}", everyFieldTwice)
                .forEach(body -> refuse(call, body, "INVALID_REQUEST"));
        refuse(call, "[".repeat(30_000), "INVALID_REQUEST");
        refuse(call, good + " ".repeat(64 * 1024), "TOO_LARGE");
        refuse(callerFor(call), call, "{\"ÿþ\":1}".getBytes(ISO_8859_1), "INVALID_REQUEST");
        for (String type : List.of("text/plain", "application/xml", "multipart/form-data", "nonsense")) {
            refuse(callerFor(call).withHeader("Content-Type", type), call, filled(good), "INVALID_REQUEST");
        }
        refuse(client.visitor(), call, filled(good), "UNAUTHENTICATED");
        refuse(client.visitor().withToken(buyer.token() + "x"), call, filled(good), "UNAUTHENTICATED");
        refuse(call.contains("/admin/") ? buyer.http() : operator.http(), call, filled(good), "FORBIDDEN");

        // The refusals above mean something only if this one is accepted.
        softly.assertThat(everything()).isEqualTo(before);
        assertThat(send(callerFor(call), call, filled(good)).status()).isBetween(200, 201);
        before = everything();
    }

    @ParameterizedTest
    @ValueSource(strings = {ORDER, ADJUSTMENT})
    void aBadIdempotencyKey(String call) {
        String body = filled(call.equals(ORDER) ? "{'lines':[" + LINE + "]}" : "{'delta':1,'reason':'r'}");
        Caller caller = call.equals(ORDER) ? buyer.http() : operator.http();

        refuse(caller, call, body, "INVALID_REQUEST");
        Stream.of("", "\"\"", "a\tb", "k".repeat(201))
                .forEach(key -> refuse(caller.withKey(key), call, body, "INVALID_REQUEST"));
        refuse(caller.withKey("k".repeat(20_000)), call, body, "TOO_LARGE");
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "GET /api/sales/?",
                "GET /api/products/?",
                "GET /api/admin/sales/?",
                "GET /api/admin/products/?",
                "GET /api/admin/products/?/movements",
                "DELETE /api/cart/lines/?",
                "GET /api/orders/?",
                "GET /api/waiting-room/?",
                "GET /api/admin/sales/?/report",
                "GET /api/admin/sales/?/waiting-room",
                "GET /api/admin/crowds/?",
                "GET /api/sales/?/access",
                "GET /api/sales/?/challenge",
                "GET /api/admin/sales/?/lookalikes",
                "GET /api/admin/bulk-actions/?/results",
                "DELETE /api/admin/keys/?",
                "POST /api/admin/refused-payments/?/return",
                "POST /api/orders/?/cancel",
                "POST /api/orders/?/test-payment",
                "GET /api/admin/orders/?",
                "POST /api/admin/orders/?/cancel"
            })
    void aBadIdInThePath(String call) {
        Stream.of("%00", "%0a", "%ff", "%25", "a%20b", "a%2fb", "a%5cb", "%7Btag%7D", "%2e%2e", "-a", "a".repeat(300))
                .forEach(id -> refuse(call.replace("?", id), null, "INVALID_REQUEST|NOT_FOUND|UNKNOWN_.*"));
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "/api/sales",
                "/api/products",
                "/api/orders",
                "/api/admin/sales",
                "/api/admin/order-events",
                "/api/admin/refused-payments",
                "/api/admin/catalog-changes",
                "/api/admin/access-changes",
                "/api/admin/blocked-buyers",
                "/api/admin/shipping-zones",
                "/api/admin/staff",
                "/api/admin/sales/SALE/codes",
                "/api/admin/sales/SALE/entrants",
                "/api/admin/sales/SALE/lookalikes",
                "/api/admin/sales/SALE/bulk-actions",
                "/api/admin/shipments",
                "/api/admin/mail",
                "/api/admin/outgoing-mail",
                "/api/admin/webhooks",
                "/api/admin/webhooks/failures",
                "/api/admin/products",
                "/api/admin/products/SKU/movements",
                "/api/admin/orders"
            })
    void aBadPageOfAList(String path) {
        Stream.of("limit=0", "limit=501", "limit=1.5", "limit=ten", "limit=4294967297", "cursor=%00", "cursor=%7B%20")
                .forEach(query -> refuse("GET " + path + "?" + query, null, "INVALID_REQUEST"));
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "/api/products?sale=",
                "/api/stock-events?sale=",
                "/api/admin/order-events?orderId=",
                "/api/admin/refused-payments?orderId=",
                "/api/admin/products?sale=",
                "/api/admin/orders?sku=",
                "/api/admin/orders?status=",
                "/api/admin/orders?buyerId=",
                "/api/admin/shipments?sale=",
                "/api/admin/mail?to=",
                "/api/admin/outgoing-mail?state=",
                "/api/admin/audit?sku="
            })
    void aBadFilter(String path) {
        Stream.of("%00", "a%0ab", "a".repeat(300))
                .forEach(value -> refuse("GET " + path + value, null, "INVALID_REQUEST|UNKNOWN_.*"));
    }

    @Test
    void aBadImport() {
        Caller csv = operator.http().withHeader("Content-Type", "text/csv");
        String call = "POST /api/admin/product-imports?setTotals=true";
        String goodRows = "sku,name,price,total\n" + sku + ",renamed,1.00,20\n";

        Stream.of(
                        "b,\"open",
                        "b,n,1.001,1",
                        "b,n,1,-1",
                        "b,n,1,1000000001",
                        "b,\0,1,1",
                        "two words,n,1,1",
                        sku + ",n,1,1")
                .forEach(row -> refuse(csv, call, goodRows + row, "INVALID_IMPORT"));
        refuse(csv, call, goodRows + "b".repeat(20 * 1024 * 1024), "TOO_LARGE");
        refuse(csv, call + "&dryRun=perhaps", goodRows, "INVALID_REQUEST");
    }

    private void refuse(String call, String body, String codes) {
        refuse(callerFor(call), call, body == null ? null : filled(body), codes);
    }

    private void refuse(Caller caller, String call, Object body, String codes) {
        Answer answer = send(caller, call, body);
        String what = "%.120s %.120s got %d %.300s".formatted(call, body, answer.status(), answer.text());
        boolean isProblem = answer.status() / 100 == 4
                && answer.header("Content-Type").startsWith("application/problem+json")
                && answer.json().hasNonNull("detail");
        if (!isProblem || !answer.code().matches(codes)) {
            softly.fail("%s, not the problem %s", what, codes);
        }
    }

    private Answer send(Caller caller, String call, Object body) {
        String[] methodAndPath = filled(call).split(" ", 2);
        return caller.send(methodAndPath[0], methodAndPath[1], body);
    }

    private Caller callerFor(String call) {
        return (call.contains("/admin/") ? operator.http() : buyer.http()).withKey(ShopClient.unique("key"));
    }

    private String filled(String template) {
        return template.replace('\'', '"')
                .replace("SALE", sale)
                .replace("SKU", sku)
                .replace("HELD", held)
                .replace("PAID", paid);
    }

    private List<String> everything() {
        return Stream.of(
                        operator.http().get("/api/admin/sales/" + sale),
                        operator.http().get("/api/admin/products/" + sku),
                        operator.http().get("/api/admin/orders?sku=" + sku),
                        buyer.cart())
                .map(answer -> answer.expect(200).toString())
                .toList();
    }
}
