package dev.stockade.gateway;

import static dev.stockade.gateway.TestGateway.SERVICES;
import static java.util.stream.Collectors.toMap;
import static org.assertj.core.api.Assertions.assertThat;

import dev.stockade.support.access.Scope;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.MethodSource;
import org.yaml.snakeyaml.Yaml;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.json.JsonMapper;

/** Every operator endpoint against every kind of token. */
class PermissionsTest {

    /** Each endpoint under /api/admin, and the scopes that open it. */
    private static final String TABLE = """
            POST   /buyer-tokens                   sign-in
            GET    /sales                          catalog
            GET    /sales/{id}                     catalog
            PUT    /sales/{id}                     catalog
            PATCH  /sales/{id}                     catalog
            GET    /sales/{id}/report              catalog
            GET    /sales/{id}/waiting-room        catalog
            GET    /products                       catalog
            GET    /products/{sku}                 catalog
            PUT    /products/{sku}                 catalog
            PATCH  /products/{sku}                 catalog
            POST   /products/{sku}/adjustments     catalog
            GET    /products/{sku}/movements       catalog
            POST   /product-imports                catalog
            DELETE /sales/{id}                     catalog
            GET    /sales/{id}/report/listings     catalog
            DELETE /products/{sku}                 catalog
            GET    /listings                       catalog
            GET    /listings/{id}                  catalog
            PUT    /listings/{id}                  catalog
            PATCH  /listings/{id}                  catalog
            DELETE /listings/{id}                  catalog
            PUT    /listings/{id}/grid             catalog
            POST   /pictures                       catalog
            GET    /shop                           catalog
            PATCH  /shop                           catalog
            GET    /catalog-changes                catalog
            GET    /orders                         orders
            GET    /orders/{id}                    orders payments fulfilment
            POST   /orders/{id}/cancel             orders
            POST   /orders/{id}/refund             orders
            POST   /orders/{id}/extension          payments
            POST   /orders/{id}/payment            payments
            POST   /orders/{id}/fulfilment         fulfilment
            GET    /order-events                   orders fulfilment
            GET    /refused-payments               orders payments
            POST   /refused-payments/{id}/return   orders payments
            GET    /order-totals                   orders
            POST   /orders/{id}/refunds            orders
            POST   /orders/{id}/exchanges          orders
            POST   /orders/{id}/resumption         orders
            PUT    /orders/{id}/delivery           orders
            GET    /shipments                      orders fulfilment
            POST   /fulfilment-imports             fulfilment
            GET    /shipping-zones                 catalog
            GET    /shipping-zones/{id}            catalog
            PUT    /shipping-zones/{id}            catalog
            PATCH  /shipping-zones/{id}            catalog
            DELETE /shipping-zones/{id}            catalog
            POST   /erasures
            GET    /mail
            GET    /outgoing-mail
            POST   /outgoing-mail/retries
            GET    /readiness
            POST   /readiness/{part}
            GET    /audit
            POST   /sales/{id}/dry-runs
            GET    /sales/{id}/dry-runs
            GET    /sales/{id}/dry-runs/{runId}
            POST   /crowds
            GET    /crowds/{id}
            GET    /keys
            POST   /keys
            DELETE /keys/{name}
            GET    /blocked-buyers
            POST   /blocked-buyers
            POST   /blocked-buyers/removals
            GET    /access-changes
            """;

    private static final Map<Scope, String> KEYS = Arrays.stream(Scope.values())
            .collect(toMap(scope -> scope, scope -> SERVICES.newKey(scope.toString(), scope)));
    private static final String KEY_OF_EVERY_SCOPE = SERVICES.newKey("all", Scope.values());

    record Endpoint(String method, String path, List<String> scopes) {
        int statusFor(Client client) {
            return client.send(method, path.replaceAll("\\{\\w+}", "x-1")).status();
        }
    }

    private final TestGateway gateway = TestGateway.plain();
    private final Client visitor = gateway.visitor();

    static Stream<Endpoint> endpoints() {
        return TABLE.lines()
                .map(line -> List.of(line.split(" +", -1)))
                .map(words -> new Endpoint(words.get(0), "/api/admin" + words.get(1), words.subList(2, words.size())));
    }

    @ParameterizedTest
    @MethodSource("endpoints")
    void anEndpointOpensToTheOperatorAndItsScopesOnly(Endpoint endpoint) {
        assertThat(endpoint.statusFor(visitor)).isEqualTo(401);
        assertThat(endpoint.statusFor(gateway.newBuyer())).isEqualTo(403);
        int served = endpoint.statusFor(gateway.operator());
        assertThat(served).isNotIn(401, 403).isLessThan(500);

        KEYS.forEach((scope, key) -> assertThat(endpoint.statusFor(visitor.bearing(key)))
                .as("a key with the scope %s", scope)
                .isEqualTo(endpoint.scopes().contains(scope.toString()) ? served : 403));
        assertThat(endpoint.statusFor(visitor.bearing(KEY_OF_EVERY_SCOPE)))
                .isEqualTo(endpoint.scopes().isEmpty() ? 403 : served);
    }

    @Test
    void theTableLeavesOutNoEndpointOfTheApisDescription() {
        JsonNode paths = JsonMapper.shared()
                .valueToTree(new Yaml()
                        .<Object>load(visitor.get("/openapi.yaml").response().body()))
                .get("paths");
        List<String> described = paths.propertyStream()
                .filter(path -> path.getKey().startsWith("/api/admin/"))
                .flatMap(path -> path.getValue().propertyNames().stream()
                        .filter(name -> !name.equals("parameters"))
                        .map(method -> method.toUpperCase(Locale.ROOT) + " " + path.getKey()))
                .toList();

        assertThat(described)
                .isNotEmpty()
                .isSubsetOf(endpoints()
                        .map(endpoint -> endpoint.method() + " " + endpoint.path())
                        .toList());
    }

    @Test
    void whatIsNotInTheTableIsClosedToKeys() {
        Client key = visitor.bearing(KEY_OF_EVERY_SCOPE);

        assertThat(key.get("/api/admin/orders/1/new-feature").status()).isEqualTo(403);
        assertThat(key.send("DELETE", "/api/admin/orders/a").status()).isEqualTo(403);
        assertThat(key.get("/api/admin/orders/..").status()).isEqualTo(400);
        assertThat(key.get("/api/admin/orders/..%2fkeys").status()).isEqualTo(400);
    }

    @Test
    void aRefusalNamesTheScopeThatIsMissing() {
        assertThat(visitor.bearing(KEYS.get(Scope.PAYMENTS))
                        .get("/api/admin/order-events")
                        .text("detail"))
                .isEqualTo("This call takes the operator token, or a key with the scope orders or fulfilment.");
    }
}
