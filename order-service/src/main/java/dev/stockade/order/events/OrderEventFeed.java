package dev.stockade.order.events;

import dev.stockade.support.Inputs;
import dev.stockade.support.Page;
import dev.stockade.support.Paging;
import java.util.UUID;
import org.jspecify.annotations.Nullable;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.RequestParam;
import org.springframework.web.bind.annotation.RestController;

@RestController
record OrderEventFeed(OrderEvents events, EventNumbers numbers) {

    /** Unlike other lists it has no end: at the newest event, {@code next} is where to ask again later. */
    @GetMapping("/api/admin/order-events")
    Page<OrderEvent> read(@RequestParam(required = false) @Nullable UUID orderId, Paging paging) {
        long after = paging.after(Long::valueOf).orElse(0L);
        // So that a caller finds the event of a change that it has just been told of.
        numbers.assign();
        var page = events.after(after, orderId, paging.limit());
        if (page.isEmpty() && events.isAheadOfEveryId(after)) {
            throw Inputs.invalid(
                    "cursor is later than every event and than the database's clock, so reading on would miss events. It is from another shop, or from before a restore onto a slow clock.");
        }
        return new Page<>(
                page,
                Paging.cursorOf(Long.toString(
                        page.isEmpty() ? after : page.get(page.size() - 1).id())));
    }
}
