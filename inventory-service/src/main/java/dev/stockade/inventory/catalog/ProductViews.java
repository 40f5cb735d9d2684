package dev.stockade.inventory.catalog;

import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.annotation.JsonInclude;
import dev.stockade.contracts.ListedProduct;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.springframework.stereotype.Component;

/** A product as operators and as buyers see it. */
@Component
record ProductViews(Sales sales, ShopCurrency currency) {

    record ForOperator(
            String sku,
            String name,
            int price,
            String currency,
            @Nullable String imageUrl,

            @JsonInclude(JsonInclude.Include.ALWAYS) @Nullable
            String sale,

            int total,
            int available,
            int held,
            int sold) {}

    List<ForOperator> forOperator(Collection<Product> products) {
        var saleIds = saleIdsOf(products);
        return products.stream()
                .map(p -> new ForOperator(
                        p.sku(),
                        p.name(),
                        p.price(),
                        currency.code(),
                        p.imageUrl(),
                        saleIds.get(p.saleKey()),
                        p.total(),
                        p.available(),
                        p.held(),
                        p.sold()))
                .toList();
    }

    /** Leaves drafts out. */
    List<ListedProduct> forBuyer(Collection<Product> products) {
        var saleIds = saleIdsOf(products);
        return products.stream()
                .filter(p -> p.saleKey() != null)
                .map(p -> new ListedProduct(
                        p.sku(),
                        p.name(),
                        p.price(),
                        currency.code(),
                        p.imageUrl(),
                        requireNonNull(saleIds.get(p.saleKey())),
                        p.available(),
                        ListedProduct.State.of(p.available(), p.held())))
                .toList();
    }

    private Map<String, String> saleIdsOf(Collection<Product> products) {

        var ids = new HashMap<String, String>();
        sales.byKey(Product.saleKeysOf(products)).forEach((key, sale) -> ids.put(key, sale.id()));
        return ids;
    }
}
