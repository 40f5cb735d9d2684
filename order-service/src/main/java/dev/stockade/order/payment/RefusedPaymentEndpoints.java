package dev.stockade.order.payment;

import dev.stockade.support.Page;
import dev.stockade.support.Paging;
import dev.stockade.support.servlet.Actor;
import java.util.UUID;
import org.jspecify.annotations.Nullable;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.PathVariable;
import org.springframework.web.bind.annotation.PostMapping;
import org.springframework.web.bind.annotation.RequestMapping;
import org.springframework.web.bind.annotation.RequestParam;
import org.springframework.web.bind.annotation.RestController;

@RestController
@RequestMapping("/api/admin/refused-payments")
record RefusedPaymentEndpoints(RefusedPayments owed) {
    @GetMapping
    Page<RefusedPayments.Entry> oldestFirst(@RequestParam(required = false) @Nullable UUID orderId, Paging paging) {
        return owed.oldestFirst(orderId, paging);
    }

    @PostMapping("/{id}/return")
    RefusedPayments.Entry markReturned(@PathVariable long id, Actor actor) {
        return owed.markReturned(id, actor);
    }
}
