package dev.stockade.inventory.waitingroom;

import static java.util.Objects.requireNonNull;

import dev.stockade.contracts.Place;
import dev.stockade.inventory.catalog.Product;
import dev.stockade.inventory.catalog.Products;
import dev.stockade.inventory.catalog.Sale;
import dev.stockade.inventory.catalog.Sales;
import dev.stockade.inventory.stock.Movement;
import dev.stockade.inventory.stock.Movements;
import dev.stockade.inventory.stock.Transactions;
import dev.stockade.support.ByTraffic;
import dev.stockade.support.Loop;
import io.micrometer.core.instrument.Counter;
import io.micrometer.core.instrument.MeterRegistry;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import org.springframework.context.annotation.Bean;
import org.springframework.stereotype.Component;

/** Ends lapsed turns, and admits as many as the stock can serve, however that stock came to be available. */
@Component
public class TurnScheduler {

    private static final int QUEUES_PER_STEP = 32;
    private static final int TURNS_PER_QUEUE = 500;

    private record Step(int missed, int withdrawn, int started) {}

    private final Products products;
    private final Sales sales;
    private final Turns turns;
    private final Movements movements;
    private final Transactions transactions;
    private final ByTraffic<Counter> started;
    private final ByTraffic<Counter> missed;

    TurnScheduler(
            Products products,
            Sales sales,
            Turns turns,
            Movements movements,
            Transactions transactions,
            MeterRegistry meters) {
        this.products = products;
        this.sales = sales;
        this.turns = turns;
        this.movements = movements;
        this.transactions = transactions;
        this.started = counter(meters, "started");
        this.missed = counter(meters, "missed");
    }

    private static ByTraffic<Counter> counter(MeterRegistry meters, String event) {
        return ByTraffic.counter(
                meters,
                Counter.builder("stockade.waiting.room.turns")
                        .description("Turns to order")
                        .tag("event", event));
    }

    @Bean
    Loop turnsLoop() {
        return Loop.draining("turns", Duration.ofMillis(250), this::serveQueues);
    }

    @Bean
    Loop allowanceLoop() {
        return Loop.frugal("turn-allowance", Duration.ofMillis(250), 20, this::cutTurnsToAllowance);
    }

    @Bean
    Loop waitingGauge(MeterRegistry meters) {
        return Loop.gauge(
                "stockade.waiting.room.waiting", "Buyers in the queue, in the whole shop", meters, turns::waiting);
    }

    /** True when it did something, since more may be waiting. */
    public boolean serveQueues() {
        var queues = turns.queuesWithWork(QUEUES_PER_STEP);
        if (queues.isEmpty()) {
            return false;
        }
        Step step = transactions.run(() -> serve(queues));
        missed.current().increment(step.missed());
        started.current().increment(step.started());
        return step.missed() + step.withdrawn() + step.started() > 0;
    }

    void cutTurnsToAllowance() {
        for (var queue : turns.queuesOverAllowance(QUEUES_PER_STEP)) {
            transactions.run(() -> {
                products.lock(List.of(queue.productKey()));
                sales.lockShared(List.of(queue.saleKey()));
                return movements.apply(givenBack(queue, turns.cutToAllowance(queue)));
            });
        }
    }

    private Step serve(List<Turns.Queue> queues) {
        var stock = products.lock(queues.stream().map(Turns.Queue::productKey).toList());
        var rules = sales.lockShared(queues.stream().map(Turns.Queue::saleKey).toList());
        var moved = new ArrayList<Movement>();
        int missedTurns = 0;
        int withdrawnTurns = 0;
        int startedTurns = 0;
        for (var queue : queues) {
            Product product = requireNonNull(stock.get(queue.productKey()));
            Sale sale = requireNonNull(rules.get(queue.saleKey()));
            var withdrawn = givenBack(queue, turns.withdraw(queue));
            var lapsed = turns.endMissed(queue);
            moved.addAll(withdrawn);
            lapsed.forEach(place -> moved.add(Movement.of(place, Movement.Kind.TURN_ENDED)));
            withdrawnTurns += withdrawn.size();
            missedTurns += lapsed.size();
            if (sale.waitingRoom() != null
                    && sale.stateFor(true) == Sale.State.OPEN
                    && !sale.checkoutIsDown()
                    && sale.key().equals(product.saleKey())) {
                int available = product.available()
                        + lapsed.stream().mapToInt(Place::units).sum();
                var begun = turns.start(queue, sale, available, TURNS_PER_QUEUE);
                begun.forEach(place -> moved.add(Movement.of(place, Movement.Kind.TURN_STARTED)));
                startedTurns += begun.size();
            }
        }
        if (!moved.isEmpty()) {
            movements.apply(moved);
        }
        return new Step(missedTurns, withdrawnTurns, startedTurns);
    }

    private static List<Movement> givenBack(Turns.Queue queue, List<Integer> units) {
        return units.stream()
                .map(each -> new Movement(
                        queue.productKey(), queue.saleKey(), Movement.Kind.TURN_ENDED, each, 0, null, null))
                .toList();
    }
}
