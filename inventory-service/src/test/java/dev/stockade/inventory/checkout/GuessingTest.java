package dev.stockade.inventory.checkout;

import static dev.stockade.inventory.RunningInventory.JSON;
import static dev.stockade.inventory.RunningInventory.bean;
import static dev.stockade.inventory.RunningInventory.command;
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
import static dev.stockade.inventory.RunningInventory.words;
import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.stockade.contracts.Hold;
import dev.stockade.contracts.HoldCommand;
import dev.stockade.contracts.HoldOutcome;
import dev.stockade.contracts.HoldRequest;
import dev.stockade.inventory.catalog.Products;
import dev.stockade.inventory.catalog.Sales;
import dev.stockade.support.Inputs;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import tools.jackson.databind.node.ObjectNode;

/** A batch in a rush is judged by the last one's read. Whatever has changed since, it gets what a fresh read would give. */
class GuessingTest {
    private static final int BATCH = 8;

    private final String sale = newSale(Map.of("limitPerBuyer", 1, "maxUnpaidOrders", 1));
    private final String sku = newProduct(2 * BATCH, sale);
    private final List<ObjectNode> batch = Stream.generate(
                    () -> request(unique("buyer"), sku, 1).put("expectedTotal", 1000))
            .limit(BATCH)
            .toList();
    private final String first = batch.get(0).get("buyerId").asString();

    private Instant guessedNow;

    @Test
    void aRightGuessReadsNothingAndHoldsEveryUnit() {
        var ledger = ledgerThatHasRead();
        // No edit does this, since it leaves the version as it was. So only a read would find it.
        sql("update product set name = 'Renamed' where sku = ?", sku);

        var outcomes = reserveWith(ledger);

        assertThat(outcomes)
                .allSatisfy(outcome -> assertThat(((HoldOutcome.Changed) outcome)
                                .hold()
                                .lines()
                                .get(0)
                                .name())
                        .isEqualTo(sku));
        assertThat(stockOf(sku)).containsExactly(BATCH, BATCH, 0);
        assertThat(findingsOf(sku)).isEmpty();
    }

    @ParameterizedTest
    @CsvSource({
        "price, PRICE_CHANGED",
        "pause, SALE_PAUSED",
        "room, NOT_ADMITTED",
        "draft, UNKNOWN_PRODUCT",
        "close, SALE_CLOSED",
        "stock, SOLD_OUT",
        "limit, LIMIT_EXCEEDED",
        "unpaid, TOO_MANY_UNPAID",
        "replay, Unchanged"
    })
    void aChangeSinceTheReadIsNotMissed(String change, String outcome) {
        var ledger = ledgerThatHasRead();

        switch (change) {
            case "price" -> ok("PATCH", "/api/admin/products/" + sku, Map.of("price", 5));
            case "pause" -> ok("PATCH", "/api/admin/sales/" + sale, Map.of("paused", true));
            case "room" -> ok("PATCH", "/api/admin/sales/" + sale, Map.of("waitingRoom", Map.of("turnSeconds", 9)));
            case "draft" -> ok("PATCH", "/api/admin/products/" + sku, "{\"sale\": null}");
            case "close" -> sql("update sale set closes_at = now() where id = ?", sale);
            case "stock" -> IntStream.range(0, 2 * BATCH).forEach(n -> order(unique("other"), sku, 1));
            case "limit" -> order(first, sku, 1);
            case "unpaid" -> command(order(first, sku, 1), new HoldCommand.Release(), Hold.BUYER);
            default -> reserve(batch.get(0));
        }

        assertThat(words(JSON.valueToTree(reserveWith(ledger).toArray(HoldOutcome[]::new))))
                .first()
                .isEqualTo(outcome);
        assertThat(findingsOf(sku)).isEmpty();
    }

    @Test
    void aPresaleLetsInOnlyThoseWhoAreMembersAsTheGuessAssumed() {
        ok(
                "PATCH",
                "/api/admin/sales/" + sale,
                Map.of("presaleOpensAt", "2020-01-01T00:00:00Z", "opensAt", "2999-01-01T00:00:00Z"));
        batch.stream()
                .skip(1)
                .forEach(request -> sql(
                        "insert into member values (?, lower(?), 'VIP')",
                        request.get("buyerId").asString(),
                        sale));

        assertThat(words(JSON.valueToTree(reserveWith(ledgerThatHasRead()).toArray(HoldOutcome[]::new))))
                .startsWith("SALE_NOT_OPEN")
                .filteredOn("Changed"::equals)
                .hasSize(BATCH - 1);
    }

    @Test
    void aGuessThatReachesTheDatabaseAfterADeadlineTakesNoStockForIt() {
        var ledger = ledgerThatHasRead();
        batch.get(0).put("deadline", guessedNow.plusMillis(1).toEpochMilli());
        await().until(() -> Instant.now().isAfter(guessedNow.plusMillis(2)));

        assertThat(words(JSON.valueToTree(reserveWith(ledger).toArray(HoldOutcome[]::new))))
                .first()
                .isEqualTo("UNAVAILABLE");
    }

    @Test
    void aGuessDrawsOnEveryRecentReadUntilOneIsWrong() {
        String other = newProduct(1, sale);
        var keys = Set.of(Inputs.keyOf(sku), Inputs.keyOf(other));
        var sales = bean(Sales.class).byKey(List.of(Inputs.keyOf(sale)));
        var products = bean(Products.class).byKey(keys);
        var memory = new LatestRead();

        // A read is good for a second only, so each try makes its own.
        await().untilAsserted(() -> {
            products.forEach((key, product) -> memory.keep(Map.of(key, product), sales));
            assertThat(memory.guess(BATCH, keys, "USD").map(LatestRead.Guess::products))
                    .contains(products);
        });

        memory.wasWrong();

        var readSince = bean(Products.class).byKey(List.of(Inputs.keyOf(sku)));
        await().until(() -> {
            memory.keep(readSince, sales);
            return memory.guess(BATCH, readSince.keySet(), "USD").isPresent();
        });
        assertThat(memory.guess(BATCH, keys, "USD")).isEmpty();
    }

    /** With a memory of its own, which the service's other batches do not refresh and which never grows old. */
    private Ledger ledgerThatHasRead() {
        var products = bean(Products.class).byKey(List.of(Inputs.keyOf(sku)));
        var sales = bean(Sales.class).byKey(List.of(Inputs.keyOf(sale)));
        guessedNow = Instant.now();
        var memory = new LatestRead() {
            @Override
            Optional<Guess> guess(int requests, Set<String> productKeys, String currency) {
                // A time ahead of the database's, so that no slowness of the test makes the guess wrong.
                var rules = new CheckoutRules(products, sales, Map.of(), Map.of(), anyone -> true, List.of(), currency);
                return Optional.of(new Guess(rules, products, sales, guessedNow.plusSeconds(600)));
            }
        };
        Ledger real = bean(Ledger.class);
        return new Ledger(
                real.products(),
                real.sales(),
                real.holds(),
                real.buyerUnits(),
                real.places(),
                real.members(),
                real.movements(),
                real.outbox(),
                real.transactions(),
                memory,
                real.currency());
    }

    private List<HoldOutcome> reserveWith(Ledger ledger) {
        var requests = batch.stream()
                .map(request -> JSON.treeToValue(request, HoldRequest.class))
                .toList();
        return ledger.reserve(requests, Set.of(Inputs.keyOf(sku))).outcomes();
    }
}
