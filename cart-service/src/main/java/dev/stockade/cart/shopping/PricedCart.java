package dev.stockade.cart.shopping;

import dev.stockade.contracts.CartContents;
import dev.stockade.contracts.Item;
import dev.stockade.contracts.ListedProduct;
import dev.stockade.support.Inputs;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** A cart at today's prices. */
record PricedCart(String version, List<Line> lines, long total) {

    /** A product that was taken off sale stays as an {@code unavailable} line, so that its buyer sees it go. */
    record Line(
            String sku,
            String name,
            @Nullable Map<String, String> options,
            int price,
            int quantity,
            @Nullable String imageUrl,
            @Nullable String sale,
            @Nullable Integer available,
            ListedProduct.@Nullable State state,
            @Nullable Boolean unavailable) {}

    static PricedCart of(CartContents cart, List<ListedProduct> products) {
        var byKey =
                products.stream().collect(Collectors.toMap(product -> Inputs.keyOf(product.sku()), product -> product));
        var lines = cart.lines().stream()
                .map(line -> priced(line, byKey.get(line.sku())))
                .toList();
        return new PricedCart(
                cart.version(),
                lines,
                lines.stream()
                        .mapToLong(line -> (long) line.price() * line.quantity())
                        .sum());
    }

    private static Line priced(Item line, @Nullable ListedProduct product) {
        return product == null
                ? new Line(line.sku(), line.sku(), null, 0, line.quantity(), null, null, null, null, true)
                : new Line(
                        product.sku(),
                        product.name(),
                        product.options(),
                        product.price(),
                        line.quantity(),
                        product.imageUrl(),
                        product.sale(),
                        product.available(),
                        product.state(),
                        null);
    }
}
