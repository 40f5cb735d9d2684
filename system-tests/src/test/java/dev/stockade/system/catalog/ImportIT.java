package dev.stockade.system.catalog;

import static dev.stockade.system.ShopClient.unique;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.awaitility.Awaitility.await;

import dev.stockade.system.Answer;
import dev.stockade.system.Buyer;
import dev.stockade.system.Caller;
import dev.stockade.system.Operator;
import dev.stockade.system.RunningShop;
import java.nio.charset.Charset;
import java.sql.SQLException;
import java.sql.Statement;
import java.time.Duration;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import tools.jackson.databind.JsonNode;

class ImportIT {

    private final RunningShop shop = RunningShop.shared();
    private final Operator operator = shop.client().operator();
    private final String sale = operator.newSale(Map.of());
    private final String fresh = unique("New");

    @Test
    void aPreviewShowsWhatTheImportThenDoes() {
        String repriced = operator.newProduct(sale, 5);
        String same = operator.newProduct(sale, 5);
        String file = "sku,name,price,total,sale,imageUrl\n%s,Cap,5,3,%s,/cap.svg\n%s,,25.00,,,\n%s,,19.99,5,%2$s,\n"
                .formatted(fresh, sale.toUpperCase(Locale.ROOT), repriced.toUpperCase(Locale.ROOT), same);

        JsonNode preview = send("?dryRun=true", file).expect(200);
        assertThat(preview.get("changes")).hasSize(2);
        assertThat(preview.at("/changes/1")).hasToString("""
                {"row":3,"sku":"%s","action":"UPDATE","fields":[{"column":"price","from":1999,"to":2500}]}""".formatted(repriced));
        product(fresh).expect(404);
        String tag = product(repriced).header("ETag");

        assertThat(send("", file).expect(200))
                .hasToString("{\"created\":1,\"updated\":1,\"unchanged\":1,\"notes\":[]}");

        assertThat(product(repriced).text()).contains("\"price\":2500", "\"name\":\"" + repriced, "\"total\":5", sale);
        assertThat(product(repriced).header("ETag")).isNotEqualTo(tag);
        assertThat(operator.http().get("/api/admin/catalog-changes?limit=1").text())
                .contains("products.imported");
        assertThat(product(fresh).text()).contains(fresh, "\"price\":500", "/cap.svg");
        shop.client().newBuyer().buy(fresh, 3).expect(201);
        assertThat(operator.auditFindings(fresh)).isEmpty();
        assertThat(send("", file).expect(200).get("unchanged").asInt()).isEqualTo(3);
    }

    @Test
    void aPlanIsRefusedIfTheImportWouldNowDiffer() {
        String sku = operator.newProduct(sale, 5);
        String file = "sku,name,price,total\n%s,%1$s,25,5".formatted(sku);
        String plan = planOf(file);
        shop.client().newBuyer().buy(sku, 1).expect(201);
        assertThat(planOf(file)).as("after a purchase").isEqualTo(plan);

        for (var edit : List.of(Map.of("name", "Renamed"), Map.of("name", sku, "price", 1))) {
            operator.http().patch("/api/admin/products/" + sku, edit).expect(200);
            send("?plan=" + plan, file).expect(412, "EDIT_CONFLICT");
        }
        plan = planOf(file);
        operator.adjust(sku, 1, "found").expect(200);
        send("?plan=" + plan, file).expect(412, "EDIT_CONFLICT");
        assertThat(product(sku).json().get("price").asInt()).isOne();
    }

    @Test
    void aPlanIsRefusedIfAProductChangesWhileTheImportWaitsForIt() throws SQLException {
        String sku = operator.newProduct(sale, 5);
        String file = "sku,price\n" + sku + ",25";
        String plan = planOf(file);
        try (var session = shop.database().connect();
                var statement = session.createStatement()) {
            session.setAutoCommit(false);
            statement.execute("update inventory.product set price = 1 where sku = '" + sku + "'");
            var answer = CompletableFuture.supplyAsync(() -> send("?plan=" + plan, file));
            await().pollInSameThread().until(() -> {
                try (var waiting = statement.executeQuery(
                        "select from pg_locks where not granted and pg_backend_pid() = any(pg_blocking_pids(pid))")) {
                    return waiting.next();
                }
            });
            session.commit();

            answer.join().expect(412, "EDIT_CONFLICT");
        }
    }

    private String planOf(String file) {
        return send("?dryRun=true", file).expect(200).get("plan").asString();
    }

    @Test
    void aTotalMovesOnlyWhenAskedAndByAMovement() {
        String sku = operator.newProduct(sale, 5);
        shop.client().newBuyer().buy(sku, 3).expect(201);

        assertThat(mistakesIn(send("", "sku,total\n" + sku + ",9"))).containsExactly("2 total");
        assertThat(mistakesIn(send("?setTotals=true", "sku,total\n" + sku + ",2")))
                .containsExactly("2 total");
        send("?setTotals=true", "sku,total\n" + sku + ",4").expect(200);

        assertThat(operator.stock(sku)).isEqualTo(new Operator.Stock(1, 3, 0));
        assertThat(operator.all("/api/admin/products/" + sku + "/movements")
                        .get(2)
                        .toString())
                .contains("ADJUSTED", "\"quantity\":-1", "Import, row 2", "\"actor\":\"operator\"");
        assertThat(operator.auditFindings(sku)).isEmpty();
    }

    @Test
    void everyMistakeIsListedAndNothingIsImported() {
        String digits = Long.toString(System.currentTimeMillis());
        send("", "sku,name,price,total\n00" + digits + ",Cap,1,1").expect(200);

        Answer refused = send(
                "",
                "sku,name,price,total,sale\n%s,Cap,1,1,\n%1$sb,Cap,,1,\n%1$sc,Cap,x,1,\n%1$sd,Cap,1,1,none\n%s,Cap,1,1,"
                        .formatted(fresh, digits));

        assertThat(mistakesIn(refused)).containsExactly("3 price", "4 price", "5 sale", "6 sku");
        product(fresh).expect(404);
    }

    @Test
    void aSaleDuringTheImportThatOutgrowsItsTotalUndoesAllOfIt() throws Exception {
        String blocked = operator.newProduct(sale, 1);
        String bought = operator.newProduct(sale, 5);
        Buyer buyer = shop.client().newBuyer();
        buyer.buy(bought, 1).expect(201);
        String file = "sku,name,price,total\n%s,Cap,1,1\n%s,Renamed,,\n%s,,,2".formatted(fresh, blocked, bought);
        try (var database = shop.database().connect();
                var statement = database.createStatement()) {
            database.setAutoCommit(false);
            statement.execute("select from inventory.product where key = '" + blocked + "' for update");
            var answer = CompletableFuture.supplyAsync(() -> send("?setTotals=true", file));
            awaitAWaiterFor(statement);

            buyer.buy(bought, 2).expect(201);
            database.commit();

            assertThat(mistakesIn(answer.get(1, TimeUnit.MINUTES))).containsExactly("4 total");
        }
        product(fresh).expect(404);
        assertThat(product(blocked).text()).doesNotContain("Renamed");
    }

    @Test
    void anImportThatLosesADeadlockToACheckoutKeepsItsWork() throws Exception {
        String quiet = operator.newProduct(sale, 1);
        String bought = operator.newProduct(sale, 5);
        shop.client().newBuyer().buy(bought, 1).expect(201);
        String file = "sku,name\n%s,Renamed\n%s,Renamed".formatted(quiet, bought);
        String lock = "select from inventory.product where key = '%s' for update";

        try (var database = shop.database().connect();
                var checkout = database.createStatement()) {
            database.setAutoCommit(false);
            // The import looks for a deadlock after 1 s and loses. This side loses to its second attempt.
            checkout.execute("set deadlock_timeout = '1500ms';" + lock.formatted(bought));
            var answer = CompletableFuture.supplyAsync(() -> operator.once(Duration.ofMinutes(1))
                    .http()
                    .withHeader("Content-Type", "text/csv")
                    .post("/api/admin/product-imports", file));
            awaitAWaiterFor(checkout);
            assertThatThrownBy(() -> checkout.execute(lock.formatted(quiet))).hasMessageContaining("deadlock");
            database.rollback();

            assertThat(answer.get().expect(200).get("updated").asInt()).isEqualTo(2);
        }
        assertThat(List.of(product(quiet).text(), product(bought).text())).allMatch(text -> text.contains("Renamed"));
    }

    @Test
    void theRequestNamesTheCharsetAndOnlyKnownOptions() {
        String path = "/api/admin/product-imports";
        byte[] file = ("sku,name,price,total\n" + fresh + ",跑鞋,1,1").getBytes(Charset.forName("GB18030"));

        assertThat(mistakesIn(as("text/csv").post(path, file))).containsExactly("2 name");
        as("text/csv; charset=none").post(path, file).expect(400, "INVALID_REQUEST");
        as("application/json").post(path, file).expect(400, "INVALID_REQUEST");
        as("text/csv; charset=GB18030").post(path + "?dryrun=true", file).expect(400, "INVALID_REQUEST");
        as("text/csv; charset=GB18030").post(path + "?dryRun", file).expect(400, "INVALID_REQUEST");
        as("text/csv; charset=GB18030").post(path, file).expect(200);

        assertThat(product(fresh).text()).contains("跑鞋");
    }

    private static void awaitAWaiterFor(Statement holder) {
        await().atMost(Duration.ofSeconds(30)).until(() -> {
            try (var waiting =
                    holder.executeQuery("select from pg_locks where pg_backend_pid() = any(pg_blocking_pids(pid))")) {
                return waiting.next();
            }
        });
    }

    private Answer send(String query, String file) {
        return as("text/csv").post("/api/admin/product-imports" + query, file);
    }

    private Caller as(String type) {
        return operator.http().withHeader("Content-Type", type);
    }

    private Answer product(String sku) {
        return operator.http().get("/api/admin/products/" + sku);
    }

    private static Stream<String> mistakesIn(Answer answer) {
        return answer.expect(422, "INVALID_IMPORT")
                .get("errors")
                .valueStream()
                .map(error -> error.get("row") + " " + error.get("column").asString());
    }
}
