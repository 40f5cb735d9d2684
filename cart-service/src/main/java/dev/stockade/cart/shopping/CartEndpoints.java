package dev.stockade.cart.shopping;

import dev.stockade.cart.store.Carts;
import dev.stockade.contracts.CartContents;
import dev.stockade.contracts.Item;
import dev.stockade.support.Inputs;
import dev.stockade.support.Refusal;
import dev.stockade.support.servlet.Buyer;
import dev.stockade.support.servlet.IdempotencyKey;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.springframework.web.bind.annotation.DeleteMapping;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.PathVariable;
import org.springframework.web.bind.annotation.PostMapping;
import org.springframework.web.bind.annotation.PutMapping;
import org.springframework.web.bind.annotation.RequestBody;
import org.springframework.web.bind.annotation.RequestHeader;
import org.springframework.web.bind.annotation.RequestMapping;
import org.springframework.web.bind.annotation.RestController;

@RestController
@RequestMapping("/api/cart")
record CartEndpoints(Carts carts, InventoryClient inventory) {

    record Quantity(Integer quantity) {
        Quantity {
            Inputs.within("quantity", quantity, 1, Inputs.MAX_QUANTITY);
        }
    }

    @GetMapping
    PricedCart read(Buyer buyer) {
        return priced(carts.read(buyer.id()));
    }

    @PostMapping("/lines")
    PricedCart add(
            Buyer buyer,
            @RequestHeader(name = IdempotencyKey.HEADER, required = false) @Nullable String header,
            @RequestBody Item line) {
        var key = header == null ? null : IdempotencyKey.parse(header);
        return priced(carts.add(buyer.id(), onSale(line.sku()), line.quantity(), key));
    }

    @PutMapping("/lines/{sku}")
    PricedCart set(Buyer buyer, @PathVariable String sku, @RequestBody Quantity line) {
        return priced(carts.set(buyer.id(), onSale(Inputs.id("sku", sku)), line.quantity()));
    }

    @DeleteMapping("/lines/{sku}")
    PricedCart remove(Buyer buyer, @PathVariable String sku) {
        return priced(carts.set(buyer.id(), Inputs.id("sku", sku), 0));
    }

    private String onSale(String sku) {
        return inventory.find(List.of(sku)).stream()
                .findAny()
                .orElseThrow(() -> Refusal.unknownProduct(sku).raise())
                .sku();
    }

    private PricedCart priced(CartContents cart) {
        var skus = cart.lines().stream().map(Item::sku).toList();
        return PricedCart.of(cart, skus.isEmpty() ? List.of() : inventory.find(skus));
    }
}
