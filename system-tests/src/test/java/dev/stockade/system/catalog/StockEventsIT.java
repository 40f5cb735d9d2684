package dev.stockade.system.catalog;

import static dev.stockade.system.ShopClient.unique;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.stockade.system.Buyer;
import dev.stockade.system.Operator;
import dev.stockade.system.RunningShop;
import java.io.IOException;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpResponse;
import java.time.Duration;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.TimeUnit;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import tools.jackson.databind.json.JsonMapper;

class StockEventsIT {

    private final RunningShop shop = RunningShop.shared();
    private final Operator operator = shop.client().operator();
    private final String sale = operator.newSale(Map.of());

    @Test
    void aListenerGetsEachProductAndThenItsChanges() throws Exception {
        String sku = operator.newProduct(sale, 2);
        String other = operator.newProduct(sale, 5);
        try (var listener = new Listener()) {
            listener.expect(sku, "2 IN_STOCK");
            listener.expect(other, "5 IN_STOCK");

            Buyer buyer = shop.client().newBuyer();
            String order = buyer.buy(sku, 2).expect(201).get("id").asString();
            listener.expect(sku, "0 ALL_HELD");
            buyer.pay(order).expect(200);
            listener.expect(sku, "0 SOLD_OUT");
            listener.expect(operator.newProduct(sale, 7), "7 IN_STOCK");
        }
    }

    @Test
    void aChangeThatCommitsAfterALaterOneIsNotMissed() throws Exception {
        String slow = operator.newProduct(1);
        String quick = operator.newProduct(sale, 1);
        try (var listener = new Listener();
                var database = shop.database().connect();
                var statement = database.createStatement()) {
            database.setAutoCommit(false);
            statement.execute(
                    "update inventory.product set sale_key = '%s', changed_xid = pg_current_xact_id() where key = '%s'"
                            .formatted(sale, slow));
            operator.adjust(quick, 1, "more").expect(200);
            listener.expect(quick, "2 IN_STOCK");

            database.commit();

            listener.expect(slow, "1 IN_STOCK");
        }
    }

    @Test
    void theStreamEndsWhenAProductLeavesTheSale() throws Exception {
        String leaving = operator.newProduct(sale, 1);
        String staying = operator.newProduct(sale, 1);
        try (var listener = new Listener()) {
            listener.expect(leaving, "1 IN_STOCK");
            operator.http()
                    .patch("/api/admin/products/" + leaving, "{\"sale\": null}")
                    .expect(200);
            listener.reading.get(30, TimeUnit.SECONDS);
        }
        try (var listener = new Listener()) {
            listener.expect(staying, "1 IN_STOCK");
            assertThat(listener.latest).containsOnlyKeys(staying);
        }
    }

    @Test
    void aMissingOrUnknownSaleIsRefused() {
        shop.client().visitor().get("/api/stock-events").expect(400, "INVALID_REQUEST");
        shop.client().visitor().get("/api/stock-events?sale=" + unique("none")).expect(404, "UNKNOWN_SALE");
    }

    private final class Listener implements AutoCloseable {

        final Map<String, String> latest = new ConcurrentHashMap<>();
        final CompletableFuture<Void> reading;
        private final Stream<String> lines;

        Listener() throws IOException, InterruptedException {
            var request = HttpRequest.newBuilder(URI.create(shop.url() + "/api/stock-events?sale=" + sale))
                    .timeout(Duration.ofSeconds(30));
            var response = HttpClient.newHttpClient().send(request.build(), HttpResponse.BodyHandlers.ofLines());
            assertThat(response.headers().firstValue("Content-Type")).contains("text/event-stream");
            lines = response.body();
            reading = CompletableFuture.runAsync(() -> lines.filter(line -> line.startsWith("data: "))
                    .map(line -> JsonMapper.shared().readTree(line.substring("data: ".length())))
                    .forEach(event -> latest.put(
                            event.get("sku").asString(),
                            event.get("available") + " " + event.get("state").asString())));
        }

        void expect(String sku, String level) {
            await().atMost(Duration.ofSeconds(30))
                    .untilAsserted(() -> assertThat(latest).containsEntry(sku, level));
        }

        @Override
        public void close() {
            lines.close();
        }
    }
}
