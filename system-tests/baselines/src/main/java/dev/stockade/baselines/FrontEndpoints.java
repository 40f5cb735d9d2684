package dev.stockade.baselines;

import dev.stockade.support.servlet.Buyer;
import java.util.UUID;
import org.springframework.cloud.openfeign.FeignClient;
import org.springframework.http.HttpStatus;
import org.springframework.http.ResponseEntity;
import org.springframework.jdbc.core.simple.JdbcClient;
import org.springframework.web.bind.annotation.PostMapping;
import org.springframework.web.bind.annotation.RequestBody;
import org.springframework.web.bind.annotation.RestController;

/**
 * The baselines behind the gateway. They stand in cart-service's place, so that one gateway process, with the same
 * token check and rate limit, fronts them and Stockade.
 */
@RestController
class FrontEndpoints {

    @FeignClient("inventory")
    interface StockService {
        @PostMapping("/reservations")
        boolean reserve(Order order);
    }

    record Order(UUID id, String buyerId, Purchase.Line line, long total) {}

    private final StockService stock;
    private final JdbcClient jdbc;

    FrontEndpoints(StockService stock, JdbcClient jdbc) {
        this.stock = stock;
        this.jdbc = jdbc;
    }

    @PostMapping("/api/cart/bare-hop")
    ResponseEntity<Void> doNothing() {
        return ResponseEntity.status(HttpStatus.CREATED).build();
    }

    @PostMapping("/api/cart/textbook")
    ResponseEntity<Order> order(Buyer buyer, @RequestBody Purchase purchase) {
        var order = new Order(UUID.randomUUID(), buyer.id(), purchase.line(), purchase.expectedTotal());
        if (!stock.reserve(order)) {
            return ResponseEntity.status(HttpStatus.CONFLICT).build();
        }
        jdbc.sql("insert into orders (id, buyer_id, sku, quantity, total) values (?, ?, ?, ?, ?)")
                .params(
                        order.id(),
                        order.buyerId(),
                        order.line().sku(),
                        order.line().quantity(),
                        order.total())
                .update();
        return ResponseEntity.status(HttpStatus.CREATED).body(order);
    }
}
