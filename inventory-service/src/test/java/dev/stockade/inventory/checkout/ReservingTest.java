package dev.stockade.inventory.checkout;

import static dev.stockade.inventory.RunningInventory.atOnce;
import static dev.stockade.inventory.RunningInventory.bean;
import static dev.stockade.inventory.RunningInventory.findingsOf;
import static dev.stockade.inventory.RunningInventory.newProduct;
import static dev.stockade.inventory.RunningInventory.newSale;
import static dev.stockade.inventory.RunningInventory.ok;
import static dev.stockade.inventory.RunningInventory.order;
import static dev.stockade.inventory.RunningInventory.request;
import static dev.stockade.inventory.RunningInventory.reserve;
import static dev.stockade.inventory.RunningInventory.sql;
import static dev.stockade.inventory.RunningInventory.stockOf;
import static dev.stockade.inventory.RunningInventory.unique;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.stockade.inventory.counter.StockCounters;
import dev.stockade.inventory.stock.StockLevel;
import dev.stockade.lock.DistributedLocks;
import dev.stockade.lock.LockMode;
import dev.stockade.lock.LockRequest;
import dev.stockade.support.Inputs;
import io.micrometer.core.instrument.MeterRegistry;
import io.micrometer.core.instrument.Timer;
import java.time.Duration;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.UUID;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.springframework.jdbc.core.simple.JdbcClient;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

class ReservingTest {

    private final String buyer = unique("buyer");

    @Test
    void parallelBatchesSellEveryUnitOnce() {
        String sku = newProduct(50);
        var outcomes = atOnce(
                4,
                i -> reserve(IntStream.range(0, 40)
                        .mapToObj(n -> request(unique("b"), sku, 1))
                        .toArray(ObjectNode[]::new)));
        assertThat(outcomes.stream()
                        .flatMap(List::stream)
                        .collect(Collectors.groupingBy(word -> word, Collectors.counting())))
                .isEqualTo(Map.of("Changed", 50L, "SOLD_OUT", 110L));
        assertThat(stockOf(sku)).containsExactly(0, 50, 0);
        assertThat(findingsOf(sku)).isEmpty();
    }

    @ParameterizedTest(name = "with {0} units, beside a lock to {1}")
    @CsvSource({"5000, READ, 0", "5000, WRITE, 1", "50, READ, 1"})
    void batchesShareTheLockOnlyWhileThereIsPlenty(int total, LockMode other, int timeouts) {
        String sku = newProduct(total);
        order(buyer, sku, 1);
        var bypasses = bean(MeterRegistry.class)
                .get("stockade.batches.without.redis")
                .tag("cause", "lock_timeout")
                .counter();
        double before = bypasses.count();

        try (var anotherBatch = bean(DistributedLocks.class)
                .acquire(LockRequest.of("stock", Inputs.keyOf(sku)).withMode(other))) {
            order(buyer, sku, 1);
        }

        assertThat(bypasses.count() - before).isEqualTo(timeouts);
    }

    @Test
    void aBatchFromPlentyCorrectsTheCounterAndFreesTheLock() {
        String sku = newProduct(5000);
        String key = Inputs.keyOf(sku);
        order(buyer, sku, 1);

        assertThat(reserve(
                        request("a", sku, 6000),
                        request("b", sku, 1),
                        request("c", sku, 1).put("expectedTotal", 1)))
                .containsExactly("SOLD_OUT", "Changed", "PRICE_CHANGED");

        try (var alone = bean(DistributedLocks.class).acquire(LockRequest.of("stock", key))) {
            assertThat(bean(StockCounters.class).peek(Set.of(key))).containsEntry(key, 4998);
        }
    }

    @Test
    void batchesThatShareTheLockSellEveryUnitOnce() {
        String sku = newProduct(3001);
        order(buyer, sku, 1);

        var outcomes = atOnce(
                4,
                i -> reserve(IntStream.range(0, 20)
                        .mapToObj(n -> request(unique("b"), sku, 100))
                        .toArray(ObjectNode[]::new)));

        assertThat(outcomes.stream().flatMap(List::stream).filter("Changed"::equals))
                .hasSize(30);
        assertThat(stockOf(sku)).containsExactly(0, 3001, 0);
        assertThat(findingsOf(sku)).isEmpty();
    }

    @ParameterizedTest(name = "counter at {0}, ledger version {1}")
    @CsvSource({"1000, 2", "0, 2", "0, 999999", "1000, 999999"})
    void aWrongCounterNeitherOversellsNorStrands(int available, long version) {
        String sku = newProduct(3);
        order(buyer, sku, 1);
        bean(StockCounters.class).publish(List.of(new StockLevel(Inputs.keyOf(sku), available, version)));
        assertThat(reserve(request("a", sku, 1), request("b", sku, 1), request("c", sku, 1)))
                .containsExactly("Changed", "Changed", "SOLD_OUT");
    }

    @Test
    void anOrdinaryOrderTakesTheLockAndLeavesTheCounterInStep() {
        String sku = newProduct(3);
        long before = lockWaits();
        order(buyer, sku, 2);
        assertThat(lockWaits()).isEqualTo(before + 1);
        assertThat(bean(StockCounters.class).peek(Set.of(Inputs.keyOf(sku))).values())
                .containsExactly(1);
    }

    @Test
    void afterTheSellOutARefusalAndAWinnersRetryTakeNoLockAndWriteNothing() {
        String sku = newProduct(1);
        var winner = request(buyer, sku, 1);
        reserve(winner);
        long waits = lockWaits();
        String row = rowVersionOf(sku);
        assertThat(reserve(request("late", sku, 1), winner, winner.deepCopy().put("fingerprint", "other")))
                .containsExactly("SOLD_OUT", "Unchanged", "KEY_REUSED");
        assertThat(lockWaits()).isEqualTo(waits);
        assertThat(rowVersionOf(sku)).isEqualTo(row);
    }

    @Test
    void buyersWhomTheLedgerRefusesCostNobodyTheirUnit() {
        String sku = newProduct(2);
        order(buyer, sku, 1);
        var batch = Stream.concat(
                IntStream.range(0, 10).mapToObj(i -> request("b" + i, sku, 1).put("expectedTotal", 1)),
                Stream.of(request("last", sku, 1)));
        assertThat(reserve(batch.toArray(ObjectNode[]::new))).endsWith("PRICE_CHANGED", "Changed");
    }

    @Test
    void oneKeyInOneBatchOrManyMakesOneOrder() {
        String sku = newProduct(9);
        var request = request(buyer, sku, 1);
        assertThat(atOnce(4, i -> reserve(request, request)).stream().flatMap(List::stream))
                .containsOnlyOnce("Changed")
                .containsOnly("Changed", "Unchanged");
        assertThat(stockOf(sku)).containsExactly(8, 1, 0);
    }

    @Test
    void oneKeyRacedWithDifferentProductsMakesOneOrder() {
        var skus = IntStream.range(0, 4).mapToObj(i -> newProduct(1)).toList();
        String id = UUID.randomUUID().toString();
        assertThat(atOnce(
                        4,
                        i -> reserve(request(buyer, skus.get(i), 1).put("id", id))
                                .get(0)))
                .containsOnlyOnce("Changed")
                .containsOnly("Changed", "KEY_REUSED");
    }

    @Test
    void theLimitHoldsWhenABuyerRacesOverSeveralProducts() {
        String sale = newSale(Map.of("limitPerBuyer", 1));
        var skus = IntStream.range(0, 4).mapToObj(i -> newProduct(50, sale)).toList();
        for (int round = 0; round < 10; round++) {
            String racer = unique("racer");
            assertThat(atOnce(4, i -> reserve(request(racer, skus.get(i), 1)).get(0)))
                    .containsOnlyOnce("Changed")
                    .containsOnly("Changed", "LIMIT_EXCEEDED");
        }
    }

    @Test
    void aLimitSetLaterCountsEarlierOrders() {
        String sale = newSale(Map.of());
        String sku = newProduct(9, sale);
        order(buyer, sku, 2);
        ok("PATCH", "/api/admin/sales/" + sale, Map.of("limitPerBuyer", 2));
        assertThat(reserve(request(buyer, sku, 1))).containsExactly("LIMIT_EXCEEDED");
    }

    @Test
    void aCartVersionMakesOneOrderForEachBuyer() {
        String sku = newProduct(9);
        String version = unique("version");
        assertThat(reserve(Stream.of(buyer, buyer, "other")
                        .map(who -> request(who, sku, 1).put("cartVersion", version))
                        .toArray(ObjectNode[]::new)))
                .containsExactly("Changed", "CART_CHANGED", "Changed");
    }

    @Test
    void refusalsComeInTheirStatedOrderWhicheverLineCausesThem() {
        String scarce = newProduct(2, newSale(Map.of("limitPerBuyer", 1)));
        String queued = newProduct(1, newSale(Map.of("waitingRoom", Map.of("turnSeconds", 60))));
        String paused = newProduct(1, newSale(Map.of("paused", true)));
        assertThat(reserve(
                        request(buyer, scarce, 3, queued, 1, paused, 1, "none", 1)
                                .put("expectedTotal", 1),
                        request(buyer, scarce, 3, queued, 1, paused, 1).put("expectedTotal", 1),
                        request(buyer, scarce, 3, queued, 1).put("expectedTotal", 1),
                        request(buyer, scarce, 3).put("expectedTotal", 1),
                        request(buyer, scarce, 3),
                        request(buyer, scarce, 2)))
                .containsExactly(
                        "UNKNOWN_PRODUCT",
                        "SALE_PAUSED",
                        "NOT_ADMITTED",
                        "PRICE_CHANGED",
                        "SOLD_OUT",
                        "LIMIT_EXCEEDED");
        assertThat(stockOf(scarce)).containsExactly(2, 0, 0);
    }

    @Test
    void aRequestWhoseCallerHasGivenUpTakesNoStock() {
        String sku = newProduct(1);
        assertThat(reserve(request(buyer, sku, 1).put("deadline", System.currentTimeMillis() - 60_000)))
                .containsExactly("UNAVAILABLE");
        assertThat(stockOf(sku)).containsExactly(1, 0, 0);
    }

    @Test
    void theHoldLastsTheShortestTimeOfItsSales() {
        var request = request(buyer, newProduct(1), 1, newProduct(1, newSale(Map.of("holdSeconds", 300))), 1);
        JsonNode held = ok("POST", "/internal/holds", List.of(request)).at("/0/hold");
        assertThat(Duration.between(
                        Instant.parse(held.get("createdAt").asString()),
                        Instant.parse(held.at("/state/expiresAt").asString())))
                .hasSeconds(300);
    }

    @Test
    void theDatabaseItselfRefusesAnOversell() {
        String sku = newProduct(1);
        assertThatThrownBy(() -> sql("update product set held = 2 where sku = ?", sku))
                .hasMessageContaining("never_oversold");
    }

    private static long lockWaits() {
        return bean(MeterRegistry.class).get("distributed.lock.wait").timers().stream()
                .mapToLong(Timer::count)
                .sum();
    }

    /** Changes when the row is written, and when it is only locked. */
    private static String rowVersionOf(String sku) {
        return bean(JdbcClient.class)
                .sql("select xmin || ' ' || xmax from product where sku = ?")
                .param(sku)
                .query(String.class)
                .single();
    }
}
