package dev.stockade.order.shipment;

import dev.stockade.order.store.Order;
import dev.stockade.order.store.OrderFilter;
import dev.stockade.order.store.OrderSearch;
import dev.stockade.support.Inputs;
import dev.stockade.support.Page;
import dev.stockade.support.Paging;
import dev.stockade.support.servlet.Actor;
import org.jspecify.annotations.Nullable;
import org.springframework.http.HttpStatus;
import org.springframework.http.ResponseEntity;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.PathVariable;
import org.springframework.web.bind.annotation.PostMapping;
import org.springframework.web.bind.annotation.RequestBody;
import org.springframework.web.bind.annotation.RequestParam;
import org.springframework.web.bind.annotation.RestController;
import tools.jackson.databind.json.JsonMapper;

@RestController
record ShipmentEndpoints(Shipments shipments, OrderSearch search, JsonMapper json) {
    /** The orders that have something to send, newest first. */
    @GetMapping("/api/admin/shipments")
    Page<Order> waiting(@RequestParam(required = false) @Nullable String sale, Paging paging) {
        Page<Order> unsent = search.list(OrderFilter.unsentIn(sale), paging);
        return new Page<>(
                unsent.items().stream()
                        .filter(order -> !order.toShip().isEmpty())
                        .toList(),
                unsent.next());
    }

    @PostMapping("/api/admin/orders/{id}/fulfilment")
    ResponseEntity<byte[]> fulfil(@PathVariable String id, Actor actor, @RequestBody Parcel parcel) {
        return shipments.fulfil(Inputs.opaqueId(id), parcel, actor).toResponse(json, HttpStatus.OK);
    }

    @PostMapping("/api/admin/orders/{id}/resumption")
    Order resume(@PathVariable String id, Actor actor) {
        return shipments.resume(Inputs.opaqueId(id), actor);
    }
}
