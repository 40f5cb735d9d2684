package dev.stockade.system.catalog;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.stockade.system.Answer;
import dev.stockade.system.Buyer;
import dev.stockade.system.Caller;
import dev.stockade.system.Operator;
import dev.stockade.system.Pictures;
import dev.stockade.system.RunningShop;
import dev.stockade.system.ShopClient;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Every call that changes something, sent twice and then with a request that conflicts with it. */
class RepeatsIT {

    /**
     * What must happen first, the call, its body, and its first and second answers. Then the conflicting request, which is
     * another body or another call, and its answer. A repeat changes nothing, nor does a refused conflict, and an accepted
     * conflict does, unless "=" marks it as having nothing to change.
     */
    private static final String TABLE = """
                 | PUT /api/admin/sales/NEW                    | {'name':'a'}                      | 201 200 | {'name':'b'}                      | ALREADY_EXISTS
                 | PATCH /api/admin/sales/SALE                 | {'name':'a'}                      | 200 200 | stale {'name':'b'}                | EDIT_CONFLICT
                 | PUT /api/admin/products/NEW                 | {'name':'a','price':1,'total':1}  | 201 200 | {'name':'a','price':1,'total':2}  | ALREADY_EXISTS
                 | PATCH /api/admin/products/SKU               | {'price':1}                       | 200 200 | stale {'price':2}                 | EDIT_CONFLICT
                 | POST /api/admin/products/SKU/adjustments    | {'delta':1,'reason':'r'}          | 200 200 | {'delta':2,'reason':'r'}          | KEY_REUSED
                 | POST /api/admin/product-imports?plan=PLAN   | sku,price;SKU,5                   | 200 200 | sku,price;SKU,6                   | EDIT_CONFLICT
                 | PUT /api/admin/listings/NEW                 | {'name':'a'}                      | 201 200 | {'name':'b'}                      | ALREADY_EXISTS
            made | PATCH /api/admin/listings/NEW               | {'name':'a'}                      | 200 200 | stale {'name':'b'}                | EDIT_CONFLICT
                 | PUT /api/admin/listings/NEW/grid            | {'listing':{'name':'a'},'variants':[{'sku':'NEW','price':1,'total':1}]} | 201 200 | {'listing':{'name':'a'},'variants':[]} | ALREADY_EXISTS
            made | DELETE /api/admin/listings/NEW              |                                   | 204 UNKNOWN_LISTING | PATCH /api/admin/listings/NEW {} | UNKNOWN_LISTING
            made | DELETE /api/admin/products/NEW              |                                   | 204 UNKNOWN_PRODUCT | DELETE /api/admin/products/SKU | IN_USE
            made | DELETE /api/admin/sales/NEW                 |                                   | 204 UNKNOWN_SALE | DELETE /api/admin/sales/SALE | IN_USE
                 | PATCH /api/admin/shop                       | {'links':{'NEW':'/a'}}            | 200 200 | stale {'links':{}}                | EDIT_CONFLICT
                 | POST /api/admin/pictures                    | one photo                         | 201 201 | another photo                     | 201
                 | POST /api/cart/lines                        | {'sku':'SKU','quantity':1}        | 200 200 | {'sku':'SKU','quantity':2}        | KEY_REUSED
                 | PUT /api/cart/lines/SKU                     | {'quantity':2}                    | 200 200 | {'quantity':3}                    | 200
            cart | DELETE /api/cart/lines/SKU                  |                                   | 200 200 | PUT /api/cart/lines/SKU {'quantity':1} | 200
                 | POST /api/orders                            | {'lines':[LINE]}                  | 201 201 | {'lines':[LINE,LINE]}             | KEY_REUSED
                 | POST /api/orders/ORDER/cancel               |                                   | 200 200 | POST /api/orders/ORDER/test-payment | ORDER_CLOSED
                 | POST /api/orders/ORDER/test-payment         |                                   | 200 200 | POST /api/orders/ORDER/cancel     | ORDER_CLOSED
                 | POST /api/admin/orders/ORDER/cancel         |                                   | 200 200 | POST /api/admin/orders/ORDER/extension {'seconds':9} | ORDER_CLOSED
                 | POST /api/admin/orders/ORDER/extension      | {'seconds':60}                    | 200 200 | {'seconds':90}                    | =200
                 | POST /api/admin/orders/ORDER/payment        | {'reference':'NEW','amount':1999} | 200 200 | {'reference':'NEW','amount':1}    | AMOUNT_MISMATCH
                 | POST /api/admin/orders/ORDER/payment        | {'reference':'NEW','amount':1999} | 200 200 | POST /api/admin/orders/OTHER/payment {'reference':'NEW','amount':1999} | REFERENCE_USED
            paid | POST /api/admin/orders/ORDER/fulfilment     | {'reference':'a'}                 | 200 200 | {'reference':'b'}                 | ALREADY_FULFILLED
            paid | POST /api/admin/orders/ORDER/refund         | {'restock':true}                  | 200 200 | {'restock':false}                 | ALREADY_REFUNDED
            paid | POST /api/admin/orders/ORDER/refunds        | {'amount':1,'reason':'r'}         | 200 200 | {'amount':2,'reason':'r'}         | KEY_REUSED
            swap | POST /api/admin/orders/ORDER/exchanges      | {'from':'SKU','to':'NEW','quantity':1,'restock':true} | 200 200 | {'from':'NEW','to':'SKU','quantity':1,'restock':true} | KEY_REUSED
            paid | POST /api/admin/fulfilment-imports          | order,tracking;ORDER,a            | 200 200 | order,tracking;ORDER,b            | =200
            ship | PUT /api/orders/SHIPS/delivery              | {ADDRESS,'country':'US'}          | 200 200 | {ADDRESS,'country':'AQ'}          | NOT_SHIPPED_THERE
            ship | PUT /api/admin/orders/SHIPS/delivery        | {ADDRESS,'country':'US'}          | 200 200 | {ADDRESS,'country':'DE'}          | 200
            gone | POST /api/admin/erasures                    | {'buyerId':'BUYER'}               | 200 200 | POST /api/orders {'lines':[LINE]} | 201
                 | PUT /api/admin/shipping-zones/NEW           | {'name':'a','regions':['REGION'],'fee':1} | 201 200 | {'name':'b','regions':['REGION'],'fee':1} | ALREADY_EXISTS
            zone | PATCH /api/admin/shipping-zones/NEW         | {'fee':2}                         | 200 200 | stale {'fee':3}                   | EDIT_CONFLICT
            zone | DELETE /api/admin/shipping-zones/NEW        |                                   | 204 UNKNOWN_ZONE | PATCH /api/admin/shipping-zones/NEW {} | UNKNOWN_ZONE
            owed | POST /api/admin/refused-payments/OWED/return |                                  | 200 200 | POST /api/admin/orders/ORDER/payment {'reference':'NEW','amount':1} | AMOUNT_MISMATCH
            room | POST /api/waiting-room/SALE                 | {'sku':'SKU','quantity':1}        | 200 200 | {'sku':'SKU','quantity':2}        | 200
                 | POST /api/admin/keys                        | {'name':'NEW','scopes':['orders']} | 201 ALREADY_EXISTS | {'name':'NEW','scopes':['catalog']} | ALREADY_EXISTS
            key  | DELETE /api/admin/keys/NEW                  |                                   | 204 204 | POST /api/admin/keys {'name':'NEW','scopes':['orders']} | 201
                 | POST /api/admin/blocked-buyers              | {'buyerId':'NEW','reason':'a'}    | 200 200 | {'buyerId':'NEW','reason':'b'}    | 200
            block | POST /api/admin/blocked-buyers/removals    | {'buyerId':'NEW'}                 | 204 204 | POST /api/admin/blocked-buyers {'buyerId':'NEW','reason':'a'} | 200
                  | POST /api/admin/sales/SALE/codes            | {'code':'a','uses':1}             | 201 201 | {'code':'A','uses':2}             | ALREADY_EXISTS
                  | POST /api/admin/sales/SALE/codes            | {'count':2,'uses':1}              | 201 201 | {'count':3,'uses':1}              | KEY_REUSED
             code | PATCH /api/admin/sales/SALE/codes           | {'code':'a','uses':2}             | 200 200 | {'code':'b','uses':2}             | NOT_FOUND
             code | DELETE /api/admin/sales/SALE/codes          |                                   | 204 204 | POST /api/sales/SALE/access {'code':'a'} | BAD_CODE
             code | POST /api/sales/SALE/access                 | {'code':'a'}                      | 200 200 | {'code':'b'}                      | BAD_CODE
                  | POST /api/admin/bulk-actions                | {'sale':'SALE','buyerIds':['NEW'],'block':true,'reason':'a'} | 202 202 | {'sale':'SALE','buyerIds':['SKU'],'block':true,'reason':'a'} | KEY_REUSED
            taken | POST /api/admin/sales/SALE/entrants/restorations | {'buyerId':'BUYER'}          | 204 204 | {'buyerId':'NEW'}                 | =204
                  | POST /api/admin/staff                       | {'email':'NEW@a.co','role':'owner'} | 201 201 | {'email':'NEW@a.co','role':'support'} | ALREADY_EXISTS
            staff | PATCH /api/admin/staff/PERSON               | {'role':'support'}                | 200 200 | {'role':'warehouse'}              | 200
            staff | DELETE /api/admin/staff/PERSON              |                                   | 204 204 | PATCH /api/admin/staff/PERSON {'role':'support'} | NOT_FOUND
                  | PUT /api/admin/sign-in-rules                | {'challenge':true}                | 200 200 | {'challenge':false}               | 200
            """;

    /** Each answer is another token, crowd or dry run, as their callers mean it to be. DryRunIT has a second click. */
    private static final List<String> NEW_EACH_TIME = List.of(
            "POST /api/guests",
            "POST /api/admin/buyer-tokens",
            "POST /api/admin/crowds",
            "POST /api/admin/sales/{}/dry-runs");

    private static final List<String> STORING_NOTHING = List.of(
            "POST /api/sales/{}/challenge",
            "POST /api/sign-in/challenges",
            "POST /api/sign-in/passes",
            "POST /api/admin/bulk-previews");

    /** These need a mail server or a payment provider. EmailSignInIT and StripeIT repeat them, and staff sign in by the same steps. */
    private static final List<String> ELSEWHERE = List.of(
            "POST /api/sign-in/codes",
            "POST /api/sign-in/tokens",
            "POST /api/sign-in/staff-codes",
            "POST /api/sign-in/staff-tokens",
            "POST /api/orders/{}/payment-session",
            "POST /api/orders/{}/payment-checks",
            "POST /api/stripe/webhook",
            "POST /api/admin/orders/{}/resumption",
            "POST /api/admin/outgoing-mail/retries",
            "POST /api/admin/webhooks/retries",
            "POST /api/admin/readiness/{}");

    private final ShopClient client = RunningShop.shared().client();
    private final Operator operator = client.operator();
    private final Buyer buyer = client.newBuyer();
    private final String sale = operator.newSale(Map.of());
    private final String sku = operator.newProduct(sale, 9);
    private final String order = buyer.buy(sku, 1).expect(201).get("id").asString();
    private final Map<String, byte[]> photos = new HashMap<>();
    private final String fresh = ShopClient.unique("new");
    private final Map<String, String> names = new HashMap<>(Map.of(
            "SALE",
            sale,
            "SKU",
            sku,
            "ORDER",
            order,
            "NEW",
            fresh,
            "LINE",
            "{'sku':'" + sku + "','quantity':1}",
            "OTHER",
            buyer.buy(sku, 1).expect(201).get("id").asString()));

    @ParameterizedTest(name = "{1}, then {4}")
    @CsvSource(delimiter = '|', quoteCharacter = '"', textBlock = TABLE)
    void aRepeatChangesNothingAndAConflictIsCarriedOutOrRefused(
            String given, String call, String body, String answers, String conflict, String conflictAnswer) {
        prepare(Objects.requireNonNullElse(given, ""));
        String request = call + " " + Objects.requireNonNullElse(body, "");
        var before = everything();
        String first = send(request);
        var after = everything();
        assertThat(after).isNotEqualTo(before);

        assertThat(first + " " + send(request)).isEqualTo(answers);
        assertThat(everything()).isEqualTo(after);

        assertThat(send(conflict.matches("[A-Z]+ .*") ? conflict : call + " " + conflict))
                .isEqualTo(conflictAnswer.replace("=", ""));
        assertThat(everything().equals(after)).as("nothing changed").isEqualTo(!conflictAnswer.startsWith("2"));
    }

    @Test
    void theTableHasEveryCallThatChangesSomething() {
        var listed = TABLE.lines()
                .map(row ->
                        row.split("\\|", -1)[1].strip().replaceAll("\\?.*", "").replaceAll("/[A-Z]+", "/{}"));
        var described = new ApiDescription(client.visitor().get("/openapi.yaml").text())
                .operations().keySet().stream()
                        .filter(call -> !call.startsWith("GET"))
                        .map(call -> call.replaceAll("\\{\\w+}", "{}"))
                        .toList();

        assertThat(Stream.of(listed, NEW_EACH_TIME.stream(), STORING_NOTHING.stream(), ELSEWHERE.stream())
                        .flatMap(calls -> calls))
                .hasSameElementsAs(described);
    }

    @Test
    void theOthersGiveSomethingNewThatLeavesTheFirstWorking() {
        var twice = List.of(client.signIn(fresh), client.signIn(fresh), client.newGuest(), client.newGuest());
        twice.forEach(each -> each.cart().expect(200));
        assertThat(twice.stream().map(Buyer::id).distinct()).hasSize(3);

        for (int i = 0; i < 2; i++) {
            operator.http()
                    .post("/api/admin/crowds", Map.of("sale", sale, "buyers", 1))
                    .expect(202);
        }
        await().untilAsserted(() -> assertThat(operator.ordersOf(sku)).hasSize(4));
    }

    @AfterEach
    void removeTheZone() {
        operator.http().delete("/api/admin/shipping-zones/" + fresh);
    }

    private void prepare(String given) {
        names.putAll(Map.of(
                "BUYER",
                buyer.id(),
                "REGION",
                "BV",
                "ADDRESS",
                "'email':'a@example.com','name':'n','line1':'l','city':'c'"));
        Answer prepared = switch (given) {
            case "cart" -> buyer.addToCart(sku, 1);
            case "made" -> {
                for (String kind : List.of("sales", "listings")) {
                    operator.http()
                            .put("/api/admin/" + kind + "/" + fresh, Map.of("name", "n"))
                            .expect(201);
                }
                yield operator.http().put("/api/admin/products/" + fresh, Map.of("name", "n", "price", 1, "total", 1));
            }
            case "paid" -> buyer.pay(order);
            case "swap" -> {
                buyer.pay(order).expect(200);
                yield operator.http().put("/api/admin/products/" + fresh, Map.of("name", "n", "price", 1, "total", 1));
            }
            case "ship" -> {
                operator.shipToTheUsualPlaces();
                Answer placed = buyer.buy(operator.newProduct(operator.newSale(Map.of("ships", true)), 1), 1);
                names.put("SHIPS", placed.json().get("id").asString());
                yield placed;
            }
            case "gone" -> {
                buyer.cancel(order).expect(200);
                yield buyer.cancel(names.get("OTHER"));
            }
            case "zone" ->
                operator.http()
                        .put(
                                "/api/admin/shipping-zones/" + fresh,
                                Map.of("name", "a", "regions", List.of(names.get("REGION")), "fee", 1));
            case "room" ->
                operator.http()
                        .patch(
                                "/api/admin/sales/" + sale,
                                Map.of("paused", true, "waitingRoom", Map.of("turnSeconds", 60)));
            case "code" -> operator.http().post("/api/admin/sales/" + sale + "/codes", Map.of("code", "a", "uses", 1));
            case "staff" -> operator.http().post("/api/admin/staff", Map.of("email", fresh + "@a.co", "role", "owner"));
            case "taken" -> {
                operator.editSale(sale, Map.of("paused", true, "waitingRoom", Map.of("turnSeconds", 60)));
                Answer joined = buyer.join(sale, sku);
                operator.resultsOf(operator.startBulk(Operator.bulk(sale, List.of(buyer), "remove"), fresh));
                yield joined;
            }
            case "key" -> operator.http().post("/api/admin/keys", Map.of("name", fresh, "scopes", List.of("orders")));
            case "block" -> operator.http().post("/api/admin/blocked-buyers", Map.of("buyerId", fresh, "reason", "a"));
            case "owed" -> {
                operator.reportPayment(order, fresh, 1).expect(422);
                yield operator.http().get("/api/admin/refused-payments?orderId=" + order);
            }
            default -> csv().post("/api/admin/product-imports?dryRun=true", "sku,price\n" + sku + ",5");
        };
        assertThat(prepared.status()).isBetween(200, 201);
        names.put("OWED", prepared.json().at("/items/0/id").asString(""));
        names.put("PERSON", prepared.json().path("id").asString(""));
        names.put("PLAN", prepared.json().path("plan").asString(""));
    }

    private String send(String request) {
        String[] parts = Pattern.compile("\\b(" + String.join("|", names.keySet()) + ")\\b")
                .matcher(request)
                .replaceAll(name -> names.get(name.group()))
                .replace('\'', '"')
                .split(" ", 3);
        String body = parts.length < 3 || parts[2].isEmpty() ? null : parts[2].replace(';', '\n');
        Caller caller = parts[1].contains("imports")
                ? csv()
                : parts[1].startsWith("/api/admin") ? operator.http() : buyer.http();
        if (body != null && body.startsWith("stale ")) {
            caller = caller.withHeader("If-Match", "\"0\"");
            body = body.substring("stale ".length());
        }
        Answer answer = parts[1].endsWith("pictures")
                ? caller.withHeader("Content-Type", "image/png")
                        .post(parts[1], photos.computeIfAbsent(body, any -> Pictures.of("png", 9, 9)))
                : caller.withKey("the key").send(parts[0], parts[1], body);
        return answer.status() < 400 ? Integer.toString(answer.status()) : answer.code();
    }

    private Caller csv() {
        return operator.http().withHeader("Content-Type", "text/csv");
    }

    private List<Object> everything() {
        var seen = new ArrayList<Object>(List.of(
                buyer.cart().json().get("lines"),
                buyer.http().get("/api/orders").json(),
                buyer.http().get("/api/waiting-room/" + sale).json().path("quantity")));
        for (String path : List.of(
                "sales/" + sale,
                "sales/" + fresh,
                "products/" + sku,
                "products/" + fresh,
                "listings/" + fresh,
                "products/" + sku + "/movements",
                "order-events?orderId=" + order,
                "refused-payments?orderId=" + order,
                "shipping-zones",
                "keys?limit=500",
                "staff?limit=500",
                "sign-in-rules",
                "sales/" + sale + "/codes",
                "sales/" + sale + "/entrants",
                "blocked-buyers",
                "catalog-changes?limit=5",
                "access-changes?limit=5")) {
            Answer answer = operator.http().get("/api/admin/" + path);
            seen.add(answer.status() == 200 ? List.of(answer.text(), answer.header("ETag")) : answer.code());
        }
        return seen;
    }
}
