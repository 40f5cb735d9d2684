package dev.stockade.inventory.brand;

import dev.stockade.contracts.LinkPreview;
import dev.stockade.contracts.ListedProduct;
import dev.stockade.inventory.catalog.Listing;
import dev.stockade.inventory.catalog.Listings;
import dev.stockade.inventory.catalog.Markdown;
import dev.stockade.inventory.catalog.Product;
import dev.stockade.inventory.catalog.ProductFilter;
import dev.stockade.inventory.catalog.ProductViews;
import dev.stockade.inventory.catalog.Products;
import dev.stockade.inventory.catalog.Sale;
import dev.stockade.inventory.catalog.SaleView;
import dev.stockade.inventory.catalog.Sales;
import dev.stockade.support.Paging;
import dev.stockade.support.servlet.Read;
import java.util.Collection;
import java.util.List;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.PathVariable;
import org.springframework.web.bind.annotation.RestController;

/** Tells the gateway what a chat should show for a link. Whatever buyers cannot see gets the shop's own preview. */
@RestController
record LinkPreviewEndpoint(Brands brands, Sales sales, Listings listings, Products products, ProductViews views) {
    private record Subject(
            String title,
            @Nullable String description,
            @Nullable String picture,
            String sale) {}

    @Read
    @GetMapping({"/internal/link-previews", "/internal/link-previews/{kind}/{key}"})
    LinkPreview preview(
            @PathVariable(required = false) @Nullable String kind,
            @PathVariable(required = false) @Nullable String key) {
        Brand brand = brands.get().brand();
        Optional<Subject> found = kind == null || key == null ? Optional.empty() : find(kind, key);
        return found.map(subject -> new LinkPreview(
                        brand.name(),
                        subject.title(),
                        Markdown.summaryOf(subject.description()),
                        subject.picture() == null ? brand.logoUrl() : subject.picture(),
                        sales.get(subject.sale()).visibility() == Sale.Visibility.LISTED,
                        brand.languages()))
                .orElse(new LinkPreview(
                        brand.name(), brand.name(), null, brand.logoUrl(), kind == null, brand.languages()));
    }

    private Optional<Subject> find(String kind, String key) {
        return switch (kind) {
            case "sales" ->
                Optional.ofNullable(sales.byKey(List.of(key)).get(key))
                        .filter(Sale::isShown)
                        .map(this::ofSale);
            case "listings" ->
                Optional.ofNullable(listings.byKey(List.of(key)).get(key)).flatMap(this::ofListing);
            default ->
                firstShown(products.byKey(List.of(key)).values())
                        .map(product -> new Subject(product.name(), null, product.imageUrl(), product.sale()));
        };
    }

    private Subject ofSale(Sale sale) {
        SaleView view = sales.view(sale.id());
        String picture = view.heroUrl();
        if (picture == null) {
            var first = products.list(new ProductFilter(sale.key(), true, false, null), new Paging(null, 1));
            picture = firstShown(first.items()).map(ListedProduct::imageUrl).orElse(null);
        }
        return new Subject(sale.name(), view.description(), picture, sale.id());
    }

    private Optional<Subject> ofListing(Listing listing) {
        return firstShown(products.in(listing))
                .map(variant -> new Subject(
                        listing.form().name(),
                        listing.form().description(),
                        listing.firstPicture() == null ? variant.imageUrl() : listing.firstPicture(),
                        variant.sale()));
    }

    private Optional<ListedProduct> firstShown(Collection<Product> candidates) {
        return views.forBuyer(candidates).stream().findFirst();
    }
}
