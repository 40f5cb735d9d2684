package dev.stockade.inventory.checkout;

import static org.assertj.core.api.Assertions.assertThat;

import dev.stockade.contracts.Hold;
import dev.stockade.contracts.HoldOutcome;
import dev.stockade.contracts.HoldRequest;
import dev.stockade.contracts.Item;
import dev.stockade.inventory.catalog.Product;
import dev.stockade.inventory.catalog.Sale;
import dev.stockade.support.Refusal;
import java.time.Instant;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import net.jqwik.api.Arbitraries;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.Combinators;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.Provide;
import net.jqwik.api.constraints.IntRange;

class CheckoutRulesTest {

    private static final List<String> SKUS = List.of("a", "b");

    /** Few ids and buyers, so that keys are replayed and reused. */
    @Provide
    Arbitrary<List<HoldRequest>> batches() {
        var few = Arbitraries.integers().between(0, 3);
        return Combinators.combine(Arbitraries.integers().between(0, 11), few, few)
                .as((id, first, second) -> {
                    var items = Stream.of(Map.entry("a", first), Map.entry("B", second))
                            .filter(line -> line.getValue() > 0)
                            .map(line -> new Item(line.getKey(), line.getValue()))
                            .toList();
                    return new HoldRequest(
                            new UUID(0, id),
                            "buyer-" + id % 4,
                            items.toString(),
                            null,
                            items,
                            null,
                            null,
                            null,
                            Long.MAX_VALUE,
                            null);
                })
                .list()
                .ofMaxSize(30);
    }

    @Property(seed = "1")
    void aRequestGetsAHoldExactlyWhenItsIdIsNewAndItFits(
            @ForAll("batches") List<HoldRequest> batch,
            @ForAll @IntRange(min = 0, max = 12) int stock,
            @ForAll @IntRange(min = 1, max = 8) int limit) {
        var products = SKUS.stream()
                .collect(Collectors.toMap(
                        sku -> sku,
                        sku -> new Product(sku, sku, sku, 100, null, "drop", null, null, stock, 0, 0, 1, 1)));
        var sale = new Sale(
                "drop",
                "Drop",
                null,
                null,
                limit,
                5,
                900,
                null,
                false,
                false,
                Sale.Visibility.LISTED,
                null,
                false,
                0,
                1,
                0,
                Instant.EPOCH,
                Instant.EPOCH);
        var rules = new CheckoutRules(
                products, Map.of("drop", sale), Map.of(), Map.of(), nobody -> false, List.of(), "USD");
        var made = new HashMap<UUID, Hold>();
        for (HoldRequest request : batch) {
            HoldOutcome outcome = rules.judge(request);
            Hold earlier = made.get(request.id());
            int asked = request.items().stream().mapToInt(Item::quantity).sum();
            if (earlier != null) {
                assertThat(outcome)
                        .isEqualTo(
                                earlier.fingerprint().equals(request.fingerprint())
                                        ? new HoldOutcome.Unchanged(earlier)
                                        : new HoldOutcome.Refused(Refusal.KEY_REUSED));
                continue;
            }
            boolean inStock = request.items().stream()
                    .allMatch(item -> item.quantity() + units(made.values().stream(), item.productKey()) <= stock);
            boolean inLimit = asked
                            + units(
                                    made.values().stream()
                                            .filter(hold -> hold.buyerId().equals(request.buyerId())),
                                    "a|b")
                    <= limit;
            assertThat(outcome instanceof HoldOutcome.Changed).isEqualTo(asked > 0 && inStock && inLimit);
            if (outcome instanceof HoldOutcome.Changed changed) {
                assertThat(changed.hold().total()).isEqualTo(100L * asked);
                rules.take(changed.hold());
                made.put(request.id(), changed.hold());
            }
        }
    }

    private static int units(Stream<Hold> holds, String skus) {
        return holds.flatMap(hold -> hold.lines().stream())
                .filter(line -> line.sku().matches(skus))
                .mapToInt(Hold.Line::quantity)
                .sum();
    }
}
