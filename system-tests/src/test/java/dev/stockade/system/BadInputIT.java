package dev.stockade.system;

import static dev.stockade.system.BadValues.FLAG;
import static dev.stockade.system.BadValues.ID;
import static dev.stockade.system.BadValues.TIME;
import static dev.stockade.system.BadValues.number;
import static dev.stockade.system.BadValues.orNull;
import static dev.stockade.system.BadValues.text;
import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;
import static org.junit.jupiter.params.provider.Arguments.arguments;

import java.util.List;
import java.util.Map;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.assertj.core.api.SoftAssertions;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;
import org.junit.jupiter.params.provider.ValueSource;

/**
 * Each endpoint is sent requests that are right but for one thing. Each gets a problem answer, and nothing changes. In
 * the tables, SALE, SKU, HELD and PAID stand for a real sale, product and two orders, and ? for the bad value.
 */
class BadInputIT {

    private static final long BILLION = 1_000_000_000;
    private static final String SALE = "PUT /api/admin/sales/SALE-new";
    private static final String SALE_EDIT = "PATCH /api/admin/sales/SALE";
    private static final String PRODUCT = "PUT /api/admin/products/SKU-new";
    private static final String PRODUCT_EDIT = "PATCH /api/admin/products/SKU";
    private static final String ADJUSTMENT = "POST /api/admin/products/SKU/adjustments";
    private static final String PAYMENT = "POST /api/admin/orders/HELD/payment";
    private static final String ORDER = "POST /api/orders";
    private static final String LINE = "{'sku':'SKU','quantity':1}";

    private final ShopClient client = RunningShop.shared().client();
    private final Operator operator = client.operator();
    private final Buyer buyer = client.newBuyer();
    private final String sale = operator.newSale(Map.of());
    private final String sku = operator.newProduct(sale, 10);
    private final String held = buyer.buy(sku, 1).expect(201).get("id").asString();
    private final String paid = buyer.buy(sku, 1).expect(201).get("id").asString();
    private final SoftAssertions softly = new SoftAssertions();
    private List<String> before;

    static Stream<Arguments> fields() {
        List<String> quantity = orNull(number(1, 10_000));
        String tooManyLines = IntStream.rangeClosed(0, 100)
                .mapToObj(i -> LINE.replace("SKU", "SKU-" + i))
                .toList()
                .toString();
        List<String> lines = List.of("null", "[]", "[null]", "[7]", "{}", tooManyLines);
        List<String> pictures = List.of("'javascript:alert(1)'", "'http://example.com/a.png'", "'//example.com'", "7");
        return Stream.of(
                arguments("POST /api/admin/buyer-tokens", "{'buyerId':?}", orNull(text(255))),
                arguments(SALE, "{'name':?}", orNull(text(200))),
                arguments(SALE, "{'name':'n','opensAt':?}", TIME),
                arguments(SALE, "{'name':'n','closesAt':?}", TIME),
                arguments(SALE, "{'name':'n','holdSeconds':?}", number(1, 86_400)),
                arguments(SALE, "{'name':'n','limitPerBuyer':?}", number(1, Integer.MAX_VALUE)),
                arguments(SALE_EDIT, "{'name':?}", orNull(text(200))),
                arguments(SALE_EDIT, "{'opensAt':?}", TIME),
                arguments(
                        SALE_EDIT,
                        "{'opensAt':'2030-01-02T00:00:00Z','closesAt':?}",
                        List.of("'2030-01-01T00:00:00Z'")),
                arguments(SALE_EDIT, "{'holdSeconds':?}", number(1, 86_400)),
                arguments(SALE_EDIT, "{'paused':?}", FLAG),
                arguments(PRODUCT, "{'name':?,'price':1,'total':1}", orNull(text(200))),
                arguments(PRODUCT, "{'name':'n','price':?,'total':1}", orNull(number(0, BILLION))),
                arguments(PRODUCT, "{'name':'n','price':1,'total':?}", orNull(number(0, BILLION))),
                arguments(PRODUCT, "{'name':'n','price':1,'total':1,'sale':?}", ID),
                arguments(PRODUCT, "{'name':'n','price':1,'total':1,'imageUrl':?}", pictures),
                arguments(PRODUCT_EDIT, "{'name':?}", orNull(text(200))),
                arguments(PRODUCT_EDIT, "{'price':?}", orNull(number(0, BILLION))),
                arguments(PRODUCT_EDIT, "{'sale':?}", ID),
                arguments(PRODUCT_EDIT, "{'total':?}", List.of("20")),
                arguments(ADJUSTMENT, "{'delta':?,'reason':'r'}", orNull(number(-BILLION, BILLION - 10))),
                arguments(ADJUSTMENT, "{'delta':1,'reason':?}", orNull(text(10_000))),
                arguments("POST /api/cart/lines", "{'sku':?,'quantity':1}", orNull(ID)),
                arguments("POST /api/cart/lines", "{'sku':'SKU','quantity':?}", quantity),
                arguments("PUT /api/cart/lines/SKU", "{'quantity':?}", quantity),
                arguments(ORDER, "{'lines':?}", lines),
                arguments(ORDER, "{'lines':[{'sku':?,'quantity':1}]}", orNull(ID)),
                arguments(ORDER, "{'lines':[{'sku':'SKU','quantity':?}]}", quantity),
                arguments(ORDER, "{'lines':[" + LINE + ",{'sku':'SKU','quantity':?}]}", List.of("-1", "10000")),
                arguments(ORDER, "{'lines':[" + LINE + "],'expectedTotal':?}", List.of("-1", "1999.5", "'1999'")),
                arguments(ORDER, "{'lines':[" + LINE + "],'cartVersion':?}", List.of("'both'")),
                arguments(ORDER, "{'cartVersion':?}", orNull(text(10_000))),
                arguments(PAYMENT, "{'reference':?,'amount':1999}", orNull(text(10_000))),
                arguments(PAYMENT, "{'reference':'r','amount':?}", List.of("null", "-1", "1999.5", "'1999'", "1e400")),
                arguments("POST /api/admin/orders/PAID/refund", "{'restock':?}", orNull(FLAG)));
    }

    static Stream<Arguments> goodRequests() {
        return Stream.of(
                arguments("POST /api/admin/buyer-tokens", "{'buyerId':'b'}"),
                arguments(SALE, "{'name':'n'}"),
                arguments(SALE_EDIT, "{'paused':true}"),
                arguments(PRODUCT, "{'name':'n','price':1,'total':1}"),
                arguments(PRODUCT_EDIT, "{'price':1}"),
                arguments(ADJUSTMENT, "{'delta':1,'reason':'r'}"),
                arguments("POST /api/cart/lines", LINE),
                arguments("PUT /api/cart/lines/SKU", "{'quantity':1}"),
                arguments(ORDER, "{'lines':[" + LINE + "]}"),
                arguments(PAYMENT, "{'reference':'r','amount':1999}"),
                arguments("POST /api/admin/orders/PAID/refund", "{'restock':true}"));
    }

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
    @MethodSource("fields")
    void aBadField(String call, String body, List<String> values) {
        values.forEach(value -> refuse(call, body.replace("?", value), "INVALID_REQUEST"));
    }

    @ParameterizedTest(name = "{0}")
    @MethodSource("goodRequests")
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
        // Refused by the HTTP server itself, before there is a request to answer with a problem.
        send(caller.withKey("k".repeat(20_000)), call, body).expect(431);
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
                "/api/admin/products?sale=",
                "/api/admin/orders?sku=",
                "/api/admin/orders?status=",
                "/api/admin/orders?buyerId=",
                "/api/admin/audit?sku="
            })
    void aBadFilter(String path) {
        Stream.of("%00", "a%0ab", "a".repeat(300))
                .forEach(value -> refuse("GET " + path + value, null, "INVALID_REQUEST|UNKNOWN_.*"));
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
