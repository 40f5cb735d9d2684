package dev.stockade.inventory.catalog;

import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.annotation.JsonInclude;
import dev.stockade.contracts.ListedProduct;
import java.util.Collection;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import org.springframework.stereotype.Component;

/** A product as operators and as buyers see it. */
@Component
class ProductViews {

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

    private final Sales sales;
    private final ShopCurrency currency;

    ProductViews(Sales sales, ShopCurrency currency) {
        this.sales = sales;
        this.currency = currency;
    }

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
                        p.state()))
                .toList();
    }

    private Map<String, String> saleIdsOf(Collection<Product> products) {
        var keys =
                products.stream().map(Product::saleKey).filter(Objects::nonNull).collect(Collectors.toSet());
        var ids = new HashMap<String, String>();
        sales.byKey(keys).forEach((key, sale) -> ids.put(key, sale.id()));
        return ids;
    }
}
