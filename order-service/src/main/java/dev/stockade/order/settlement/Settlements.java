package dev.stockade.order.settlement;

import dev.stockade.order.book.Order;
import dev.stockade.order.book.Orders;
import dev.stockade.order.inventory.Answers;
import dev.stockade.order.inventory.Inventory;
import dev.stockade.order.inventory.Outcome;
import dev.stockade.order.sync.Bookkeeper;
import dev.stockade.web.Trace;
import dev.stockade.web.batch.Batcher;
import dev.stockade.web.servlet.Actor;
import dev.stockade.web.servlet.Buyer;
import dev.stockade.web.servlet.Deadline;
import dev.stockade.web.sql.ByteLimit;
import io.micrometer.core.instrument.MeterRegistry;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.springframework.http.HttpStatus;
import org.springframework.http.ResponseEntity;
import org.springframework.stereotype.Component;

/** Changes of orders that exist. They hit the same hot rows as checkouts, so they travel in batches too. */
@Component
class Settlements implements AutoCloseable {

    private final Batcher<Inventory.Settlement, Outcome> batcher;
    private final Answers answers;

    Settlements(Inventory inventory, Orders orders, Bookkeeper bookkeeper, Answers answers, MeterRegistry meters) {
        this.answers = answers;
        this.batcher = new Batcher<>(
                "settlement",
                Batcher.Limits.STANDARD,
                settlement -> List.of(),
                batch -> {
                    // Each answer is a whole order, however small its request.
                    var sizes = orders.sizesOf(
                            batch.stream().map(Inventory.Settlement::id).toList());
                    return ByteLimit.BATCH.inParts(
                            batch,
                            each -> sizes.getOrDefault(each.id(), 0),
                            part -> bookkeeper.record(inventory.settle(part)));
                },
                meters);
    }

    /** {@code owner} is null for an operator, who reaches any order. */
    ResponseEntity<byte[]> settle(
            String orderId, @Nullable Buyer owner, Actor actor, Inventory.Action action, Deadline deadline) {
        var settlement = new Inventory.Settlement(
                Order.parseId(orderId), owner == null ? null : owner.id(), actor.name(), action, Trace.current());
        return answers.to(batcher.submit(settlement, deadline), HttpStatus.OK);
    }

    @Override
    public void close() {
        batcher.close();
    }
}
