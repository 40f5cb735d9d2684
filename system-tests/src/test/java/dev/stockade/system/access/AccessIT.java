package dev.stockade.system.access;

import static dev.stockade.system.ShopClient.unique;
import static org.assertj.core.api.Assertions.assertThat;

import dev.stockade.system.Answer;
import dev.stockade.system.Buyer;
import dev.stockade.system.Caller;
import dev.stockade.system.Operator;
import dev.stockade.system.RunningShop;
import java.sql.SQLException;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import tools.jackson.databind.JsonNode;

/** Keys and blocks, from the gateway down to their tables. */
class AccessIT {

    private static final String KEYS = "/api/admin/keys";
    private static final String BLOCKS = "/api/admin/blocked-buyers";

    private final RunningShop shop = RunningShop.shared();
    private final Operator operator = shop.client().operator();

    @Test
    void aKeyWorksFromItsMakingToItsDeletionAndItsTokenIsShownOnce() throws SQLException {
        String name = unique("Warehouse");
        JsonNode made = newKey(name, "orders", "sign-in", "orders").expect(201);
        String token = made.get("token").asString();
        Caller key = shop.client().visitor().withToken(token);

        key.get("/api/admin/orders").expect(200);
        key.get(KEYS).expect(403, "FORBIDDEN");
        assertThat(made.get("scopes")).hasToString("[\"sign-in\",\"orders\"]");
        assertThat(operator.all(KEYS)).contains(made.deepCopy().asObject().without("token"));
        assertThat(stored("api_key") + stored("change_log")).contains(name).doesNotContain(token.substring(4, 20));
        newKey(name.toLowerCase(Locale.ROOT), "catalog").expect(409, "ALREADY_EXISTS");

        operator.http().delete(KEYS + "/" + name.toUpperCase(Locale.ROOT)).expect(204);
        operator.http().delete(KEYS + "/" + name).expect(204);

        key.get("/api/admin/orders").expect(401, "UNAUTHENTICATED");
        assertThat(changesOf(name))
                .containsExactly("operator key.deleted sign-in, orders", "operator key.created sign-in, orders");
    }

    @Test
    void aBlockedBuyerCanDoNothingUntilTheBlockIsRemoved() {
        String sku = operator.newProduct(5);
        Buyer buyer = shop.client().signIn(unique("auth0|李 '"));
        buyer.buy(sku, 1).expect(201);

        JsonNode block = block(buyer.id(), "resells").expect(200);

        buyer.buy(sku, 1).expect(403, "FORBIDDEN");
        shop.client().signIn(buyer.id()).cart().expect(403, "FORBIDDEN");
        assertThat(block(buyer.id(), "resells").expect(200)).isEqualTo(block);
        assertThat(operator.all(BLOCKS)).contains(block);

        unblock(buyer.id());
        unblock(buyer.id());

        buyer.buy(sku, 1).expect(201);
        assertThat(changesOf(buyer.id()))
                .containsExactly("operator buyer.unblocked resells", "operator buyer.blocked resells");
    }

    @Test
    void ofManyWhoAskForTheLastKeyOneGetsIt() throws SQLException {
        shop.database().execute("""
                insert into orders.api_key (name_key, name, digest, scopes)
                select 'filler-' || n, 'filler-' || n, n, '{orders}'
                from generate_series(1, 99 - (select count(*) from orders.api_key)) n
                """);
        try {
            assertThat(atOnce(() -> newKey(unique("filler"), "orders")))
                    .containsOnlyOnce("201")
                    .containsOnly("201", "INVALID_REQUEST");
            assertThat(operator.all(KEYS)).hasSize(100);
            assertThat(secondPage(KEYS)).isEqualTo(operator.all(KEYS).subList(2, 4));
        } finally {
            shop.database().execute("delete from orders.api_key where name like 'filler-%'");
        }
    }

    @Test
    void ofManyWhoAskForTheLastBlockOneGetsItAndTheFullListIsEnforced() throws SQLException {
        shop.database().execute("""
                insert into orders.blocked_buyer (buyer_id, digest, reason, actor)
                select 'filler-' || n, md5(n::text), 'filler', 'operator'
                from generate_series(1, 9999 - (select count(*) from orders.blocked_buyer)) n
                """);
        try {
            assertThat(atOnce(() -> block(unique("bot"), "filler")))
                    .containsOnlyOnce("200")
                    .containsOnly("200", "INVALID_REQUEST");
            List<JsonNode> all = operator.all(BLOCKS);
            assertThat(all.stream().distinct()).hasSize(10_000);
            shop.client().signIn(all.get(0).get("buyerId").asString()).cart().expect(403, "FORBIDDEN");
        } finally {
            shop.database().execute("delete from orders.blocked_buyer where reason = 'filler'");
        }
    }

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            /keys                    | {"name": "a b", "scopes": ["orders"]} | name
            /keys                    | {"name": "a"}                         | scopes
            /keys                    | {"name": "a", "scopes": []}           | scopes
            /keys                    | {"name": "a", "scopes": [null]}       | scopes
            /keys                    | {"name": "a", "scopes": ["admin"]}    | sign-in, catalog
            /keys                    | {"name": "a", "scopes": "orders"}     | scopes
            /blocked-buyers          | {"buyerId": "a"}                      | reason
            /blocked-buyers          | {"buyerId": "\\u0000", "reason": "r"} | buyerId
            /blocked-buyers/removals | {}                                    | buyerId
            """)
    void aBadRequestIsToldItsCause(String path, String body, String cause) {
        JsonNode problem = operator.http().post("/api/admin" + path, body).expect(400, "INVALID_REQUEST");

        assertThat(problem.get("detail").asString()).contains(cause);
    }

    private Answer newKey(String name, String... scopes) {
        return operator.http().post(KEYS, Map.of("name", name, "scopes", scopes));
    }

    private Answer block(String buyerId, String reason) {
        return operator.http().post(BLOCKS, Map.of("buyerId", buyerId, "reason", reason));
    }

    private void unblock(String buyerId) {
        operator.http().post(BLOCKS + "/removals", Map.of("buyerId", buyerId)).expect(204);
    }

    private List<JsonNode> secondPage(String list) {
        String cursor =
                operator.http().get(list + "?limit=2").expect(200).get("next").asString();
        return operator.http()
                .get(list + "?limit=2&cursor=" + cursor)
                .expect(200)
                .get("items")
                .valueStream()
                .toList();
    }

    private List<String> changesOf(String subject) {
        return operator.all("/api/admin/access-changes").stream()
                .filter(change -> change.get("subject").asString().equals(subject))
                .map(change -> "%s %s %s"
                        .formatted(
                                change.get("actor").asString(),
                                change.get("action").asString(),
                                change.get("detail").asString()))
                .toList();
    }

    private String stored(String table) throws SQLException {
        try (var connection = shop.database().connect();
                var rows =
                        connection.createStatement().executeQuery("select json_agg(t) from orders." + table + " t")) {
            rows.next();
            return rows.getString(1);
        }
    }

    private static List<String> atOnce(Supplier<Answer> call) {
        var calls = Stream.generate(() -> CompletableFuture.supplyAsync(call, task -> new Thread(task).start()))
                .limit(6)
                .toList();
        return calls.stream().map(each -> each.join().outcome()).toList();
    }
}
