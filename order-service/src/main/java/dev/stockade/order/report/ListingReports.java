package dev.stockade.order.report;

import com.fasterxml.jackson.annotation.JsonUnwrapped;
import dev.stockade.contracts.ListingStock;
import dev.stockade.order.clients.InventoryClient;
import dev.stockade.support.Inputs;
import dev.stockade.support.Page;
import dev.stockade.support.Paging;
import dev.stockade.support.Refusal;
import java.math.BigInteger;
import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.PathVariable;
import org.springframework.web.bind.annotation.RestController;

/** A sale's figures for each of its listings, and for each variant of those. */
@RestController
record ListingReports(InventoryClient inventory, Revenue revenue) {
    record VariantReport(@JsonUnwrapped ListingStock.Variant stock, BigInteger revenue) {}

    record ListingReport(
            String id,
            String name,
            @Nullable String imageUrl,
            long available,
            long held,
            long sold,
            BigInteger revenue,
            List<VariantReport> variants) {}

    @GetMapping("/api/admin/sales/{id}/report/listings")
    Page<ListingReport> report(@PathVariable String id, Paging paging) {
        String key = Inputs.keyOf(Inputs.id("id", id));
        // Refused here, since a refusal by inventory-service would pass for a fault.
        String cursor = paging.after(after -> Paging.cursorOf(Inputs.id("cursor", after)))
                .orElse(null);
        Page<ListingStock> page = inventory.listingsOf(key, cursor, paging.limit()).stream()
                .findAny()
                .orElseThrow(() -> Refusal.unknownSale(id).raise());
        var earned = revenue.ofProducts(
                key,
                page.items().stream()
                        .flatMap(listing -> listing.variants().stream())
                        .map(ListingStock.Variant::sku)
                        .toList());
        return page.map(listing -> addUp(listing, earned));
    }

    private static ListingReport addUp(ListingStock listing, Map<String, BigInteger> earned) {
        var stock = listing.variants();
        var variants = stock.stream()
                .map(each -> new VariantReport(each, earned.getOrDefault(Inputs.keyOf(each.sku()), BigInteger.ZERO)))
                .toList();
        return new ListingReport(
                listing.id(),
                listing.name(),
                listing.imageUrl(),
                stock.stream().mapToLong(ListingStock.Variant::available).sum(),
                stock.stream().mapToLong(ListingStock.Variant::held).sum(),
                stock.stream().mapToLong(ListingStock.Variant::sold).sum(),
                variants.stream().map(VariantReport::revenue).reduce(BigInteger.ZERO, BigInteger::add),
                variants);
    }
}
