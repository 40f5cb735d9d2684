package dev.stockade.inventory.catalog;

import dev.stockade.contracts.ListedProduct;
import dev.stockade.support.Inputs;
import dev.stockade.support.Page;
import dev.stockade.support.Paging;
import dev.stockade.support.Refusal;
import dev.stockade.support.servlet.Read;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.PathVariable;
import org.springframework.web.bind.annotation.PostMapping;
import org.springframework.web.bind.annotation.RequestBody;
import org.springframework.web.bind.annotation.RequestParam;
import org.springframework.web.bind.annotation.RestController;

/** The products that buyers can see, directly or in their carts. */
@RestController
record CatalogEndpoints(Products products, Sales sales, ProductViews views) {
    @GetMapping("/api/products")
    Page<ListedProduct> list(
            @RequestParam(required = false) @Nullable String sale,
            @RequestParam(required = false) @Nullable String alone,
            Paging paging) {
        var page = products.list(ProductFilter.forBuyers(sales, sale, Inputs.flag("alone", alone)), paging);
        return new Page<>(views.forBuyer(page.items()), page.next());
    }

    @GetMapping("/api/products/{sku}")
    ListedProduct get(@PathVariable String sku) {
        return find(List.of(Inputs.id("sku", sku))).stream()
                .findAny()
                .orElseThrow(() -> Refusal.unknownProduct(sku).raise());
    }

    @Read
    @PostMapping("/internal/product-lookups")
    List<ListedProduct> find(@RequestBody List<String> skus) {
        return views.forBuyer(
                products.byKey(skus.stream().map(Inputs::keyOf).toList()).values());
    }
}
