package dev.stockade.gateway;

import static dev.stockade.gateway.TestGateway.SERVICES;
import static java.util.stream.Collectors.toMap;
import static org.assertj.core.api.Assertions.assertThat;

import dev.stockade.support.access.Role;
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

    /** Each endpoint under /api/admin, whether a Merchandiser, Support and the Warehouse may call it, and the scopes that open it. */
    private static final String TABLE = """
            POST   /buyer-tokens                       --- sign-in
            GET    /sales                              MS- catalog catalog-read
            GET    /sales/{id}                         MS- catalog catalog-read
            PUT    /sales/{id}                         M-- catalog
            PATCH  /sales/{id}                         M-- catalog
            GET    /sales/{id}/report                  M-- catalog
            GET    /sales/{id}/waiting-room            M-- catalog
            GET    /products                           MS- catalog catalog-read
            GET    /products/{sku}                     MS- catalog catalog-read
            PUT    /products/{sku}                     M-- catalog
            PATCH  /products/{sku}                     M-- catalog
            POST   /products/{sku}/adjustments         M-- catalog
            GET    /products/{sku}/movements           M-- catalog
            POST   /product-imports                    M-- catalog
            DELETE /sales/{id}                         M-- catalog
            GET    /sales/{id}/report/listings         M-- catalog
            DELETE /products/{sku}                     M-- catalog
            GET    /listings                           MS- catalog catalog-read
            GET    /listings/{id}                      MS- catalog catalog-read
            PUT    /listings/{id}                      M-- catalog
            PATCH  /listings/{id}                      M-- catalog
            DELETE /listings/{id}                      M-- catalog
            PUT    /listings/{id}/grid                 M-- catalog
            POST   /pictures                           M-- catalog
            GET    /shop                               M-- catalog
            PATCH  /shop                               ---
            GET    /catalog-changes                    M-- catalog
            GET    /orders                             -S- orders
            GET    /orders/{id}                        -SW orders payments fulfilment
            POST   /orders/{id}/cancel                 -S- orders
            POST   /orders/{id}/refund                 -S- orders
            POST   /orders/{id}/extension              --- payments
            POST   /orders/{id}/payment                --- payments
            POST   /orders/{id}/fulfilment             --W fulfilment
            GET    /order-events                       -SW orders fulfilment
            GET    /refused-payments                   -S- orders payments
            POST   /refused-payments/{id}/return       -S- orders payments
            GET    /order-totals                       -S- orders
            POST   /orders/{id}/refunds                -S- orders
            POST   /orders/{id}/exchanges              -S- orders
            POST   /orders/{id}/resumption             -S- orders
            PUT    /orders/{id}/delivery               -S- orders
            GET    /shipments                          -SW orders fulfilment
            POST   /fulfilment-imports                 --W fulfilment
            GET    /shipping-zones                     M-- catalog
            GET    /shipping-zones/{id}                M-- catalog
            PUT    /shipping-zones/{id}                ---
            PATCH  /shipping-zones/{id}                ---
            DELETE /shipping-zones/{id}                ---
            POST   /erasures                           ---
            GET    /mail                               ---
            GET    /webhooks                           ---
            GET    /webhooks/failures                  ---
            POST   /webhooks/retries                   ---
            GET    /outgoing-mail                      ---
            POST   /outgoing-mail/retries              ---
            GET    /readiness                          ---
            POST   /readiness/{part}                   ---
            GET    /audit                              ---
            POST   /sales/{id}/dry-runs                M-- catalog
            GET    /sales/{id}/dry-runs                M-- catalog
            GET    /sales/{id}/dry-runs/{runId}        M-- catalog
            POST   /crowds                             ---
            GET    /crowds/{id}                        ---
            GET    /keys                               ---
            POST   /keys                               ---
            DELETE /keys/{name}                        ---
            GET    /blocked-buyers                     -S- buyers
            POST   /blocked-buyers                     -S- buyers
            POST   /blocked-buyers/removals            -S- buyers
            GET    /access-changes                     ---
            GET    /me                                 MSW sign-in catalog payments fulfilment orders buyers catalog-read
            GET    /sales/{id}/codes                   M-- catalog
            POST   /sales/{id}/codes                   M-- catalog
            PATCH  /sales/{id}/codes                   M-- catalog
            DELETE /sales/{id}/codes                   M-- catalog
            GET    /sales/{id}/code-totals             M-- catalog
            GET    /sales/{id}/entrants                -S- buyers
            POST   /sales/{id}/entrants/restorations   -S- buyers
            GET    /sales/{id}/lookalikes              -S- buyers
            GET    /sales/{id}/bulk-actions            -S- buyers
            POST   /bulk-previews                      -S- buyers
            POST   /bulk-actions                       -S- buyers
            GET    /bulk-actions/{id}                  -S- buyers
            GET    /bulk-actions/{id}/results          -S- buyers
            GET    /sign-in-rules                      ---
            PUT    /sign-in-rules                      ---
            GET    /staff                              ---
            POST   /staff                              ---
            PATCH  /staff/{id}                         ---
            DELETE /staff/{id}                         ---
            """;

    private static final Map<Scope, String> KEYS = Arrays.stream(Scope.values())
            .collect(toMap(scope -> scope, scope -> SERVICES.newKey(scope.toString(), scope)));
    private static final String KEY_OF_EVERY_SCOPE = SERVICES.newKey("all", Scope.values());

    private static final Map<Role, String> STAFF = Arrays.stream(Role.values())
            .collect(toMap(role -> role, role -> SERVICES.newStaff(role + "@shop.example", role)));

    record Endpoint(String method, String path, String roles, List<String> scopes) {
        int statusFor(Client client) {
            return client.send(method, path.replaceAll("\\{\\w+}", "x-1")).status();
        }
    }

    private final TestGateway gateway = TestGateway.plain();
    private final Client visitor = gateway.visitor();

    static Stream<Endpoint> endpoints() {
        return TABLE.lines()
                .map(line -> List.of(line.split(" +", -1)))
                .map(words -> new Endpoint(
                        words.get(0), "/api/admin" + words.get(1), words.get(2), words.subList(3, words.size())));
    }

    @ParameterizedTest
    @MethodSource("endpoints")
    void anEndpointOpensOnlyToTheOperatorOwnersAndItsRolesAndScopes(Endpoint endpoint) {
        assertThat(endpoint.statusFor(visitor)).isEqualTo(401);
        assertThat(endpoint.statusFor(gateway.newBuyer())).isEqualTo(403);
        int served = endpoint.statusFor(gateway.operator());
        assertThat(served).isNotIn(401, 403).isLessThan(500);

        KEYS.forEach((scope, key) -> assertThat(endpoint.statusFor(visitor.bearing(key)))
                .as("a key with the scope %s", scope)
                .isEqualTo(endpoint.scopes().contains(scope.toString()) ? served : 403));
        assertThat(endpoint.statusFor(visitor.bearing(KEY_OF_EVERY_SCOPE)))
                .isEqualTo(endpoint.scopes().isEmpty() ? 403 : served);
        STAFF.forEach((role, id) -> assertThat(endpoint.statusFor(gateway.staff(id)))
                .as("the role %s", role)
                .isEqualTo(
                        role == Role.OWNER
                                        || endpoint.roles().contains(role.name().substring(0, 1))
                                ? served
                                : 403));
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
    void anExportTakesWhatItsListTakes() {
        Client merchandiser = gateway.staff(STAFF.get(Role.MERCHANDISER)).with("Accept", "text/csv");

        assertThat(merchandiser.get("/api/admin/sales/a/codes").text("path")).isEqualTo("/exports/sales/a/codes");
        assertThat(merchandiser.get("/api/admin/sales/a/entrants").status()).isEqualTo(403);
        assertThat(merchandiser.get("/exports/sales/a/entrants").status()).isEqualTo(404);
    }

    @Test
    void aRefusalNamesTheScopeThatIsMissing() {
        assertThat(visitor.bearing(KEYS.get(Scope.PAYMENTS))
                        .get("/api/admin/order-events")
                        .text("detail"))
                .isEqualTo("This call takes the operator token, or a key with the scope orders or fulfilment.");
    }
}
