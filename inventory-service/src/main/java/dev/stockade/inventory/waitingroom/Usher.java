package dev.stockade.inventory.waitingroom;

import static java.util.Objects.requireNonNull;

import dev.stockade.inventory.catalog.Product;
import dev.stockade.inventory.catalog.Products;
import dev.stockade.inventory.catalog.Sale;
import dev.stockade.inventory.catalog.Sales;
import dev.stockade.inventory.stock.Movement;
import dev.stockade.inventory.stock.Movements;
import dev.stockade.inventory.stock.Transactions;
import dev.stockade.web.Loop;
import io.micrometer.core.instrument.Counter;
import io.micrometer.core.instrument.Gauge;
import io.micrometer.core.instrument.MeterRegistry;
import java.time.Duration;
import java.util.ArrayList;
import java.util.List;
import java.util.concurrent.atomic.AtomicLong;
import org.springframework.context.annotation.Bean;
import org.springframework.stereotype.Component;

/** Ends lapsed turns, and admits as many as the stock can serve, however that stock came to be available. */
@Component
class Usher {

    private static final int LINES_PER_STEP = 32;
    private static final int TURNS_PER_LINE = 500;

    private record Step(int missed, int withdrawn, int started) {}

    private final Products products;
    private final Sales sales;
    private final Turns turns;
    private final Movements movements;
    private final Transactions transactions;
    private final Counter started;
    private final Counter missed;

    Usher(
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
        var counters = Counter.builder("stockade.waiting.room.turns")
                .description("Turns to order")
                .withRegistry(meters);
        this.started = counters.withTag("event", "started");
        this.missed = counters.withTag("event", "missed");
    }

    @Bean
    Loop usherLoop() {
        return Loop.draining("usher", Duration.ofMillis(250), this::serveLines);
    }

    @Bean
    Loop allowanceLoop() {
        return Loop.frugal("turn-allowance", Duration.ofMillis(250), 20, this::cutTurnsToAllowance);
    }

    @Bean
    Loop waitingGauge(MeterRegistry meters) {
        var waiting = new AtomicLong();
        Gauge.builder("stockade.waiting.room.waiting", waiting::get)
                .description("Buyers in line, in the whole shop")
                .register(meters);
        return Loop.frugal("waiting-gauge", Duration.ofSeconds(5), 100, () -> waiting.set(turns.waiting()));
    }

    /** True when it did something, since more may be waiting. */
    boolean serveLines() {
        var lines = turns.linesWithWork(LINES_PER_STEP);
        if (lines.isEmpty()) {
            return false;
        }
        Step step = transactions.run(() -> serve(lines));
        missed.increment(step.missed());
        started.increment(step.started());
        return step.missed() + step.withdrawn() + step.started() > 0;
    }

    void cutTurnsToAllowance() {
        for (var line : turns.linesOverAllowance(LINES_PER_STEP)) {
            transactions.run(() -> {
                products.lock(List.of(line.productKey()));
                sales.holdStill(List.of(line.saleKey()));
                return movements.apply(givenBack(line, turns.cutToAllowance(line)));
            });
        }
    }

    private Step serve(List<Turns.Line> lines) {
        var stock = products.lock(lines.stream().map(Turns.Line::productKey).toList());
        var rules = sales.holdStill(lines.stream().map(Turns.Line::saleKey).toList());
        var moved = new ArrayList<Movement>();
        int missedTurns = 0;
        int withdrawnTurns = 0;
        int startedTurns = 0;
        for (var line : lines) {
            Product product = requireNonNull(stock.get(line.productKey()));
            Sale sale = requireNonNull(rules.get(line.saleKey()));
            var withdrawn = givenBack(line, turns.withdraw(line));
            var lapsed = turns.endMissed(line);
            moved.addAll(withdrawn);
            lapsed.forEach(place -> moved.add(place.movement(Movement.Kind.TURN_ENDED)));
            withdrawnTurns += withdrawn.size();
            missedTurns += lapsed.size();
            if (sale.waitingRoom() != null
                    && sale.state() == Sale.State.OPEN
                    && !sale.checkoutIsDown()
                    && sale.key().equals(product.saleKey())) {
                int available = product.available()
                        + lapsed.stream().mapToInt(Place::units).sum();
                var begun = turns.start(line, sale, available, TURNS_PER_LINE);
                begun.forEach(place -> moved.add(place.movement(Movement.Kind.TURN_STARTED)));
                startedTurns += begun.size();
            }
        }
        if (!moved.isEmpty()) {
            movements.apply(moved);
        }
        return new Step(missedTurns, withdrawnTurns, startedTurns);
    }

    private static List<Movement> givenBack(Turns.Line line, List<Integer> units) {
        return units.stream()
                .map(each ->
                        new Movement(line.productKey(), line.saleKey(), Movement.Kind.TURN_ENDED, each, 0, null, null))
                .toList();
    }
}
