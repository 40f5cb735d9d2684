package dev.stockade.inventory.checkout;

import static dev.stockade.inventory.RunningInventory.adjust;
import static dev.stockade.inventory.RunningInventory.bean;
import static dev.stockade.inventory.RunningInventory.command;
import static dev.stockade.inventory.RunningInventory.findingsOf;
import static dev.stockade.inventory.RunningInventory.lapse;
import static dev.stockade.inventory.RunningInventory.newProduct;
import static dev.stockade.inventory.RunningInventory.newSale;
import static dev.stockade.inventory.RunningInventory.request;
import static dev.stockade.inventory.RunningInventory.reserve;
import static dev.stockade.inventory.RunningInventory.stockOf;
import static dev.stockade.inventory.RunningInventory.unique;
import static dev.stockade.inventory.RunningInventory.wipeRedis;
import static org.assertj.core.api.Assertions.assertThat;

import dev.stockade.contracts.HoldCommand;
import dev.stockade.inventory.counter.StockCounters;
import dev.stockade.inventory.stock.StockLevel;
import dev.stockade.support.Inputs;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import net.jqwik.api.Arbitraries;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.Combinators;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.Provide;
import net.jqwik.api.ShrinkingMode;
import tools.jackson.databind.node.ObjectNode;

/** Whatever is done to the shop and to Redis, the ledger answers as a list of orders in memory would. */
class LedgerModelTest {

    private static final int LIMIT = 4;

    private static final int MAX_UNPAID = 1;

    enum Move {
        BUY,
        BUY_BATCH,
        RETRY,
        PAY,
        CANCEL,
        LAPSE,
        RESTOCK,
        WRITE_OFF,
        ADJUST,
        WIPE_REDIS,
        CORRUPT_COUNTER
    }

    record Step(Move move, int pick, int first, int second) {}

    @Provide
    Arbitrary<List<Step>> histories() {
        var moves = Arbitraries.oneOf(
                Arbitraries.of(Move.class), Arbitraries.of(Move.class), Arbitraries.of(Move.BUY, Move.PAY));
        var small = Arbitraries.integers().between(0, 3);
        return Combinators.combine(moves, Arbitraries.integers().between(0, 99), small, small)
                .as(Step::new)
                .list()
                .ofSize(30);
    }

    @Property(tries = 20, seed = "20300131", shrinking = ShrinkingMode.OFF)
    void theLedgerAgreesWithTheModel(@ForAll("histories") List<Step> history) {
        var model = new Model();
        for (Step step : history) {
            model.play(step);
        }
        for (int product = 0; product < 2; product++) {
            String sku = model.skus.get(product);
            assertThat(stockOf(sku))
                    .containsExactly(
                            model.available(product), model.units(product, "HELD"), model.units(product, "CONFIRMED"));
            assertThat(findingsOf(sku)).isEmpty();
        }
    }

    private static final class Placed {
        final ObjectNode request;
        final int buyer;
        final int[] quantities;
        String status = "HELD";

        Placed(ObjectNode request, int buyer, int[] quantities) {
            this.request = request;
            this.buyer = buyer;
            this.quantities = quantities;
        }

        int units() {
            return quantities[0] + quantities[1];
        }
    }

    private static final class Model {
        final String sale = newSale(Map.of("limitPerBuyer", LIMIT, "maxUnpaidOrders", MAX_UNPAID));
        final int[] totals = {8, 5};
        final List<String> skus = List.of(newProduct(totals[0], sale), newProduct(totals[1], sale));
        final List<Placed> orders = new ArrayList<>();

        void play(Step step) {
            int product = step.pick() % 2;
            switch (step.move()) {
                case BUY -> buy(List.of(checkout(step.pick() % 5, step.first(), step.second())));
                // Of one product, since the counters may reorder buyers who compete for several.
                case BUY_BATCH -> buy(List.of(checkout(5 + orders.size(), 1, 0), checkout(1000 + orders.size(), 1, 0)));
                case ADJUST -> change(product, step.first() % 2 == 0 ? step.second() + 1 : -step.second() - 1);
                case WIPE_REDIS -> wipeRedis();
                case CORRUPT_COUNTER ->
                    bean(StockCounters.class)
                            .publish(List.of(new StockLevel(
                                    Inputs.keyOf(skus.get(product)), step.first() * 3, step.second() * 10L)));
                default -> {
                    if (!orders.isEmpty()) {
                        actOn(orders.get(step.pick() % orders.size()), step.move());
                    }
                }
            }
        }

        Placed checkout(int buyer, int first, int second) {
            int[] quantities = {second == 0 ? Math.max(first, 1) : first, second};
            var items = IntStream.range(0, 2)
                    .filter(i -> quantities[i] > 0)
                    .boxed()
                    .flatMap(i -> Stream.<Object>of(skus.get(i), quantities[i]));
            return new Placed(request("buyer-" + buyer, items.toArray()), buyer, quantities);
        }

        void buy(List<Placed> batch) {
            var expected = new ArrayList<String>();
            for (Placed next : batch) {
                int has = orders.stream()
                        .filter(each -> each.buyer == next.buyer
                                && Set.of("HELD", "CONFIRMED").contains(each.status))
                        .mapToInt(Placed::units)
                        .sum();
                if (next.quantities[0] > available(0) || next.quantities[1] > available(1)) {
                    expected.add("SOLD_OUT");
                } else if (has + next.units() > LIMIT) {
                    expected.add("LIMIT_EXCEEDED");
                } else if (orders.stream()
                                .filter(each -> each.buyer == next.buyer && each.status.equals("EXPIRED"))
                                .count()
                        >= MAX_UNPAID) {
                    expected.add("TOO_MANY_UNPAID");
                } else {
                    expected.add("Changed");
                    orders.add(next);
                }
            }
            assertThat(reserve(batch.stream().map(each -> each.request).toArray(ObjectNode[]::new)))
                    .isEqualTo(expected);
        }

        void change(int product, int delta) {
            boolean fits = available(product) + delta >= 0;
            assertThat(adjust(skus.get(product), delta, unique("key")).code())
                    .isEqualTo(fits ? "" : "TOTAL_BELOW_COMMITTED");
            totals[product] += fits ? delta : 0;
        }

        void actOn(Placed order, Move move) {
            String id = order.request.get("id").asString();
            switch (move) {
                case RETRY -> assertThat(reserve(order.request)).containsExactly("Unchanged");
                case PAY -> expect(order, new HoldCommand.Confirm(), "HELD", "CONFIRMED");
                case CANCEL -> expect(order, new HoldCommand.Release(), "HELD", "RELEASED");
                case LAPSE -> {
                    lapse(id);
                    order.status = order.status.equals("HELD") ? "EXPIRED" : order.status;
                    actOn(order, Move.CANCEL);
                }
                default -> {
                    if (move == Move.WRITE_OFF && order.status.equals("CONFIRMED")) {
                        Arrays.setAll(totals, i -> totals[i] - order.quantities[i]);
                    }
                    expect(order, new HoldCommand.ReturnUnits(move == Move.RESTOCK), "CONFIRMED", "RETURNED");
                }
            }
        }

        void expect(Placed order, HoldCommand.Action action, String from, String to) {
            boolean allowed = order.status.equals(from);
            order.status = allowed ? to : order.status;
            assertThat(command(order.request.get("id").asString(), action))
                    .isEqualTo((allowed ? "Changed " : "Unchanged ") + order.status);
        }

        int available(int product) {
            return totals[product] - units(product, "HELD") - units(product, "CONFIRMED");
        }

        int units(int product, String status) {
            return orders.stream()
                    .filter(each -> each.status.equals(status))
                    .mapToInt(each -> each.quantities[product])
                    .sum();
        }
    }
}
