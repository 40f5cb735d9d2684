package dev.stockade.system.catalog;

import static dev.stockade.system.ShopClient.unique;
import static java.util.Objects.requireNonNullElse;
import static org.assertj.core.api.Assertions.assertThat;

import dev.stockade.system.Answer;
import dev.stockade.system.Buyer;
import dev.stockade.system.Caller;
import dev.stockade.system.Challenges;
import dev.stockade.system.Operator;
import dev.stockade.system.Pictures;
import dev.stockade.system.ReadyShop;
import dev.stockade.system.RunningShop;
import dev.stockade.system.ShopClient;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.TreeSet;
import java.util.function.Supplier;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import tools.jackson.databind.JsonNode;

/** Keeps openapi.yaml in step with the endpoints that the services declare, and with what they answer. */
class ApiDescriptionIT {

    private static final Pattern MAPPING = Pattern.compile(
            "@(Get|Post|Put|Patch|Delete|Request)Mapping(?:\\(\\s*(?:path = )?(\\{\\s*\".*?\"\\s*}|\"[^\"]*\"))?",
            Pattern.DOTALL);

    private final ShopClient client = RunningShop.shared().client();
    private final Caller operator = client.operator().http();
    private final ApiDescription description =
            new ApiDescription(client.visitor().get("/openapi.yaml").text());
    private final Set<String> succeeded = new TreeSet<>();

    @Test
    void itDescribesExactlyTheEndpointsOfTheServices() throws IOException {
        // These two are a filter in the gateway, and so have no annotation to find.
        var declared = new TreeSet<>(List.of("GET /api/waiting-room/{}", "POST /api/waiting-room/{}"));
        for (String module : List.of("gateway", "cart-service", "order-service", "inventory-service")) {
            try (var files = Files.walk(RunningShop.ROOT.resolve(module + "/src/main/java"))) {
                for (Path file : files.filter(Files::isRegularFile).toList()) {
                    declared.addAll(endpointsIn(Files.readString(file)));
                }
            }
        }
        declared.removeIf(endpoint -> !endpoint.contains(" /api/"));

        assertThat(description.operations().keySet().stream().map(ApiDescriptionIT::withoutNames))
                .containsExactlyInAnyOrderElementsOf(declared);
    }

    @Test
    void itListsExactlyTheRefusalCodesAndHasNoDanglingReference() throws IOException {
        String source = Files.readString(
                RunningShop.ROOT.resolve("libs/service-support/src/main/java/dev/stockade/support/ErrorCode.java"));
        var codes = Pattern.compile("([A-Z_]+)\\(\\d{3}\\)")
                .matcher(source)
                .results()
                .map(code -> code.group(1))
                .toList();

        assertThat(description.root().at("/components/schemas/Problem/properties/code/enum"))
                .map(JsonNode::asString)
                .containsExactlyInAnyOrderElementsOf(codes);
        assertThat(Files.readString(RunningShop.ROOT.resolve("docs/api.md"))).contains(codes);
        assertThat(description.root().findValues("$ref"))
                .allMatch(ref ->
                        description.root().at(ref.asString().substring(1)).isObject());
    }

    @Test
    void eachOperationAsksForTheTokenThatItNames() {
        Caller buyer = client.newBuyer().http();
        description.operations().forEach((name, operation) -> {
            JsonNode security = operation.has("security")
                    ? operation.get("security")
                    : description.root().get("security");
            Object[] ids = {"none", "none"};
            assertThat(send(client.visitor(), name, null, ids).status() == 401)
                    .as(name)
                    .isEqualTo(!security.isEmpty());
            assertThat(send(buyer, name, null, ids).status() == 403)
                    .as(name)
                    .isEqualTo(security.path(0).has("operator"));
        });
    }

    @Test
    void eachStaffOperationTakesTheParametersThatItDescribesAndNoOthers() {
        description.operations().forEach((name, operation) -> {
            if (name.contains(" /api/admin/")) {
                String type = name.endsWith("imports")
                        ? "text/csv"
                        : name.endsWith("pictures") ? "image/png" : "application/json";
                Caller caller = operator.withHeader("Content-Type", type);
                // The gateway's own calls read their bodies first.
                Object body = name.endsWith("tokens") ? Map.of("buyerId", "b") : Map.of("sale", "none", "buyers", 1);
                var known = operation
                        .path("parameters")
                        .valueStream()
                        .map(description::resolve)
                        .filter(each -> each.get("in").asString().equals("query"))
                        .map(each -> each.get("name").asString())
                        .toList();
                String detail = send(
                                caller, name + "?stauts=PAID", name.startsWith("GET") ? null : body, "none", "none")
                        .expect(400, "INVALID_REQUEST")
                        .get("detail")
                        .asString();
                assertThat(detail.replaceAll("stauts is not a parameter of this call, which takes |\\.$", "")
                                .split(", "))
                        .as(name)
                        .containsExactlyInAnyOrderElementsOf(known.isEmpty() ? List.of("none") : known);
            }
        });
    }

    @Test
    void eachOperationAnswersAsDescribed() {
        String sale = unique("sale");
        String sku = unique("sku");
        stockTheShop(sale, sku);
        list(sale, sku);
        shop(sku);
        queue();
        guard();
        admitFairly();
        hire();
        deliver(sale);
        watch(sale, sku);

        // A stream has no end to wait for; StockEventsIT reads it.
        succeeded.add("GET /api/stock-events");
        assertThat(succeeded).containsExactlyElementsOf(description.operations().keySet());
    }

    private void stockTheShop(String sale, String sku) {
        var rules = Map.of("name", "Sale", "opensAt", "2020-01-01T00:00:00Z", "closesAt", "2999-01-01T00:00:00Z");
        call(operator, "PUT /api/admin/sales/{id}", rules, sale);
        call(operator, "PATCH /api/admin/sales/{id}", Map.of("limitPerBuyer", 9), sale);
        call(operator, "PUT /api/admin/products/{sku}", Map.of("name", "Cap", "price", 500, "total", 9), sku);
        call(operator, "PATCH /api/admin/products/{sku}", Map.of("sale", sale, "imageUrl", "/cap.svg"), sku);
        call(
                operator.withKey("k"),
                "POST /api/admin/products/{sku}/adjustments",
                Map.of("delta", 1, "reason", "Found"),
                sku);
        Caller csv = operator.withHeader("Content-Type", "text/csv");
        call(csv, "POST /api/admin/product-imports?dryRun=true", "sku,name,price\n" + sku + ",Hat,6");
        send(csv, "POST /api/admin/product-imports", "sku,price\na,x").expect(422);
    }

    private void list(String sale, String sku) {
        String picture = call(
                        operator.withHeader("Content-Type", "image/png"),
                        "POST /api/admin/pictures",
                        Pictures.of("png", 9, 9))
                .get("url")
                .asString();
        call(
                operator,
                "PATCH /api/admin/shop",
                Map.of("name", client.visitor().get("/api/shop").json().get("name")));
        var options = List.of(Map.of("name", "Size", "values", List.of("S")));
        // It has the sale's id, which is what every later read is given.
        call(operator, "PUT /api/admin/listings/{id}", Map.of("name", "Cap", "options", options), sale);
        call(
                operator,
                "PATCH /api/admin/listings/{id}",
                Map.of("description", "Warm", "pictures", List.of(picture)),
                sale);
        call(operator, "PATCH /api/admin/products/{sku}", Map.of("listing", sale, "options", Map.of("Size", "S")), sku);
        call(
                operator.withHeader("Content-Type", "text/csv"),
                "POST /api/admin/product-imports?dryRun=true",
                "Handle,Title,Option1 Name,Option1 Value,Variant Price\n" + unique("hat") + ",Hat,Size,S,6");

        String mistake = client.operator().newSale(Map.of());
        var variant = Map.of("sku", mistake, "price", 1, "total", 1);
        call(
                operator,
                "PUT /api/admin/listings/{id}/grid",
                Map.of("listing", Map.of("name", "n"), "variants", List.of(variant)),
                mistake);
        call(operator, "DELETE /api/admin/products/{sku}", null, mistake);
        call(operator, "DELETE /api/admin/listings/{id}", null, mistake);
        call(operator, "DELETE /api/admin/sales/{id}", null, mistake);
    }

    private void shop(String sku) {
        call(client.visitor(), "POST /api/guests", null);
        Caller buyer = client.visitor()
                .withToken(call(operator, "POST /api/admin/buyer-tokens", Map.of("buyerId", sku))
                        .get("token")
                        .asString());
        call(buyer, "POST /api/cart/lines", Buyer.line(sku, 1));
        call(buyer, "PUT /api/cart/lines/{sku}", Map.of("quantity", 2), sku);
        call(buyer, "GET /api/cart", null);
        call(buyer, "DELETE /api/cart/lines/{sku}", null, sku);
        Supplier<String> order = () -> call(
                        buyer.withKey(unique("key")),
                        "POST /api/orders",
                        Map.of("metadata", Map.of("gift", "yes"), "lines", List.of(Buyer.line(sku, 1))))
                .get("id")
                .asString();
        call(buyer, "POST /api/orders/{id}/cancel", null, order.get());
        call(operator, "POST /api/admin/orders/{id}/cancel", null, order.get());
        call(buyer, "POST /api/orders/{id}/test-payment", null, order.get());
        String id = order.get();
        call(operator, "POST /api/admin/orders/{id}/extension", Map.of("seconds", 60), id);
        send(operator, "POST /api/admin/orders/{id}/payment", Map.of("reference", "short", "amount", 1), id)
                .expect(422);
        JsonNode owed = call(operator, "GET /api/admin/refused-payments?orderId=" + id, null)
                .at("/items/0/id");
        call(operator, "POST /api/admin/refused-payments/{id}/return", null, owed);
        call(operator, "POST /api/admin/orders/{id}/payment", Map.of("reference", id, "amount", 500), id);
        call(operator, "POST /api/admin/orders/{id}/fulfilment", Map.of("reference", "parcel"), id);
        call(operator, "POST /api/admin/orders/{id}/refund", Map.of("restock", true), id);
        call(buyer, "GET /api/orders", null);
        call(buyer, "GET /api/orders/units/{sale}", null, "none");
        call(buyer, "GET /api/orders/{id}", null, id);
        call(operator, "GET /api/admin/orders/{id}", null, id);
    }

    /** Calls that need a provider go to a shop that has one. */
    private void deliver(String zone) {
        String email = unique("ann") + "@example.com";
        String request = call(client.visitor(), "POST /api/sign-in/codes", Map.of("email", email))
                .get("requestId")
                .asString();
        JsonNode signedIn = call(
                client.visitor(),
                "POST /api/sign-in/tokens",
                Map.of("requestId", request, "code", client.latestCodeFor(email)));
        Caller buyer = client.visitor().withToken(signedIn.get("token").asString());
        call(
                operator,
                "PUT /api/admin/shipping-zones/{id}",
                Map.of("name", "Zone", "regions", List.of("HM"), "fee", 1),
                zone);
        call(operator, "PATCH /api/admin/shipping-zones/{id}", Map.of("taxPercent", "10"), zone);
        call(operator, "GET /api/admin/shipping-zones/{id}", null, zone);
        String listing = client.operator().newListing(client.operator().newSale(Map.of("ships", true)), 9, "S", "M");
        String id = call(
                        buyer.withKey("key"),
                        "POST /api/orders",
                        Map.of("lines", List.of(Buyer.line(listing + "-S", 2))))
                .get("id")
                .asString();
        call(buyer, "PUT /api/orders/{id}/delivery", Buyer.addressIn("HM", "Ann", email), id);
        call(operator, "PUT /api/admin/orders/{id}/delivery", Buyer.addressIn("HM", "Anne", email), id);
        call(buyer, "GET /api/orders/defaults", null);
        call(buyer, "POST /api/orders/{id}/test-payment", null, id);
        call(
                operator.withKey("a"),
                "POST /api/admin/orders/{id}/refunds",
                Map.of(
                        "amount",
                        1,
                        "reason",
                        "r",
                        "lines",
                        List.of(Map.of("sku", listing + "-S", "quantity", 1, "restock", true))),
                id);
        call(
                operator.withKey("b"),
                "POST /api/admin/orders/{id}/exchanges",
                Map.of("from", listing + "-S", "to", listing + "-M", "quantity", 1, "restock", true),
                id);
        call(operator, "POST /api/admin/orders/{id}/resumption", null, id);
        call(operator, "GET /api/admin/shipments", null);
        call(
                operator.withHeader("Content-Type", "text/csv"),
                "POST /api/admin/fulfilment-imports",
                "order,tracking,tracking url\n" + id + ",1Z,https://track.example");
        call(operator, "GET /api/admin/orders/{id}", null, id);
        call(operator, "GET /api/admin/order-events?orderId=" + id, null);
        call(
                operator,
                "POST /api/admin/erasures",
                Map.of("buyerId", signedIn.get("buyerId").asString()));
        call(operator, "POST /api/admin/outgoing-mail/retries", null);
        call(operator, "POST /api/admin/webhooks/retries", Map.of());
        call(operator, "POST /api/admin/readiness/{part}", null, "PUBLIC_URL");
        call(operator, "DELETE /api/admin/shipping-zones/{id}", null, zone);

        ReadyShop ready = ReadyShop.shared();
        Buyer payer = ready.shop().client().newBuyer();
        String order = payer.buy(ready.shop().client().operator().newProduct(1), 1)
                .expect(201)
                .get("id")
                .asString();
        call(payer.http(), "POST /api/orders/{id}/payment-session", null, order);
        call(payer.http(), "POST /api/orders/{id}/payment-checks", null, order);
        call(payer.http(), "GET /api/orders/{id}", null, order);
        call(
                ready.shop()
                        .client()
                        .visitor()
                        .withHeader("Stripe-Signature", ready.stripe().signatureOf("{}", Instant.now())),
                "POST /api/stripe/webhook",
                "{}");
    }

    private void queue() {
        String sale = client.operator().newSale(Map.of("waitingRoom", Map.of("turnSeconds", 60)));
        Caller buyer = client.newBuyer().http();
        call(
                buyer,
                "POST /api/waiting-room/{saleId}",
                Buyer.line(client.operator().newProduct(sale, 1), 1),
                sale);
        call(buyer, "GET /api/waiting-room/{saleId}", null, sale);
        call(operator, "GET /api/admin/sales/{id}/waiting-room", null, sale);
        call(client.visitor(), "GET /api/sales/{id}", null, sale);
    }

    private void admitFairly() {
        String sale = client.operator()
                .newSale(Map.of(
                        "presaleOpensAt",
                        "2020-01-01T00:00:00Z",
                        "opensAt",
                        "2999-01-01T00:00:00Z",
                        "challenge",
                        true,
                        "waitingRoom",
                        Map.of("turnSeconds", 60)));
        String sku = client.operator().newProduct(sale, 1);
        call(operator, "POST /api/admin/sales/{id}/codes", Map.of("code", "vip", "uses", 1), sale);
        call(operator, "PATCH /api/admin/sales/{id}/codes", Map.of("code", "vip", "uses", 2), sale);
        call(operator, "GET /api/admin/sales/{id}/codes", null, sale);
        var buyers = Stream.of("@example.com", "+2@example.com")
                .map(end -> client.signInByEmail(sale + end))
                .toList();
        for (Buyer buyer : buyers) {
            call(buyer.http(), "POST /api/sales/{id}/access", Map.of("code", "vip"), sale);
            call(buyer.http(), "GET /api/sales/{id}/access", null, sale);
            String solution = Challenges.solve(call(buyer.http(), "GET /api/sales/{id}/challenge", null, sale));
            JsonNode pass = call(buyer.http(), "POST /api/sales/{id}/challenge", Map.of("solution", solution), sale);
            buyer.showing(pass.get("pass").asString()).join(sale, sku).expect(200);
        }
        call(operator, "DELETE /api/admin/sales/{id}/codes", null, sale);
        call(operator, "GET /api/admin/sales/{id}/entrants", null, sale);
        call(operator, "GET /api/admin/sales/{id}/lookalikes", null, sale);
        var form = Operator.bulk(sale, buyers, "remove");
        call(operator, "POST /api/admin/bulk-previews", form);
        String id = call(operator.withKey(sale), "POST /api/admin/bulk-actions", form)
                .get("id")
                .asString();
        call(operator, "GET /api/admin/sales/{id}/bulk-actions", null, sale);
        call(operator, "GET /api/admin/bulk-actions/{id}", null, id);
        call(operator, "GET /api/admin/bulk-actions/{id}/results", null, id);
        call(operator, "POST /api/admin/sales/{id}/entrants/restorations", Map.of("buyerId", "none"), sale);
    }

    private void hire() {
        String email = unique("kim") + "@shop.example";
        String id = call(operator, "POST /api/admin/staff", Map.of("email", email, "role", "owner"))
                .get("id")
                .asString();
        call(operator, "PATCH /api/admin/staff/{id}", Map.of("role", "support"), id);
        call(operator, "GET /api/admin/staff", null);
        call(operator, "PUT /api/admin/sign-in-rules", Map.of("challenge", false));
        String solution =
                Challenges.solve(call(client.visitor(), "POST /api/sign-in/challenges", Map.of("email", email)));
        call(client.visitor(), "POST /api/sign-in/passes", Map.of("email", email, "solution", solution));
        JsonNode request = call(client.visitor(), "POST /api/sign-in/staff-codes", Map.of("email", email));
        call(
                client.visitor(),
                "POST /api/sign-in/staff-tokens",
                Map.of("requestId", request.get("requestId"), "code", client.latestCodeFor(email)));
        call(operator, "DELETE /api/admin/staff/{id}", null, id);
    }

    private void guard() {
        String name = unique("name");
        call(operator, "POST /api/admin/keys", Map.of("name", name, "scopes", List.of("sign-in")));
        call(operator, "GET /api/admin/keys", null);
        call(operator, "DELETE /api/admin/keys/{name}", null, name);
        call(operator, "POST /api/admin/blocked-buyers", Map.of("buyerId", name, "reason", "Resells"));
        call(operator, "GET /api/admin/blocked-buyers", null);
        call(operator, "POST /api/admin/blocked-buyers/removals", Map.of("buyerId", name));
    }

    private void watch(String sale, String sku) {
        String crowd = call(operator, "POST /api/admin/crowds", Map.of("sale", sale, "buyers", 1))
                .get("id")
                .asString();
        call(operator, "GET /api/admin/crowds/{id}", null, crowd);
        call(operator, "GET /api/admin/audit?sku=" + sku, null);
        String dryRun = call(operator, "POST /api/admin/sales/{id}/dry-runs", Map.of("buyers", 1), sale)
                .get("id")
                .asString();
        call(operator, "GET /api/admin/sales/{id}/dry-runs/{runId}", null, sale, dryRun);
        for (String read : description.operations().keySet()) {
            if (read.startsWith("GET") && !succeeded.contains(read) && !read.endsWith("stock-events")) {
                call(operator, read, null, read.contains("{sku}") ? sku : sale);
            }
        }
    }

    private JsonNode call(Caller caller, String operation, Object body, Object... ids) {
        Answer answer = send(caller, operation, body, ids);
        assertThat(answer.status()).as("%s: %s", operation, answer.text()).isBetween(200, 299);
        succeeded.add(operation.replaceAll("\\?.*", ""));
        return answer.json();
    }

    private Answer send(Caller caller, String operation, Object body, Object... ids) {
        String[] methodAndPath =
                operation.replaceAll("\\{\\w+}", "%s").formatted(ids).split(" ", 2);
        Answer answer = caller.send(methodAndPath[0], methodAndPath[1], body);
        description.check(operation.replaceAll("\\?.*", ""), answer);
        return answer;
    }

    private static List<String> endpointsIn(String source) {
        var endpoints = new ArrayList<String>();
        String prefix = "";
        Matcher mapping = MAPPING.matcher(source.contains("@RestController") ? source : "");
        while (mapping.find()) {
            String paths = requireNonNullElse(mapping.group(2), "").replaceAll("^\\{|}$|[\"\\s]", "");
            if (mapping.group(1).equals("Request")) {
                prefix = paths;
                continue;
            }
            for (String path : paths.split(",", -1)) {
                endpoints.add(withoutNames(mapping.group(1).toUpperCase(Locale.ROOT) + " " + prefix + path));
            }
        }
        return endpoints;
    }

    private static String withoutNames(String endpoint) {
        return endpoint.replaceAll("\\{\\w+}", "{}");
    }
}
