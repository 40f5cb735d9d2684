package dev.stockade.inventory.imports;

import static java.util.Objects.requireNonNull;

import dev.stockade.inventory.catalog.Listing;
import dev.stockade.inventory.catalog.ListingForm;
import dev.stockade.inventory.catalog.Listings;
import dev.stockade.inventory.catalog.Product;
import dev.stockade.inventory.catalog.ProductFilter;
import dev.stockade.inventory.catalog.ProductViews;
import dev.stockade.inventory.catalog.Products;
import dev.stockade.inventory.catalog.Sales;
import dev.stockade.inventory.catalog.ShopCurrency;
import dev.stockade.support.Cells;
import dev.stockade.support.Inputs;
import dev.stockade.support.Paging;
import dev.stockade.support.csv.Sheet;
import dev.stockade.support.servlet.Downloads;
import jakarta.servlet.http.HttpServletResponse;
import java.io.IOException;
import java.math.BigDecimal;
import java.util.Arrays;
import java.util.EnumMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Collectors;
import org.apache.commons.csv.CSVPrinter;
import org.jspecify.annotations.Nullable;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.RequestParam;
import org.springframework.web.bind.annotation.RestController;

/** Where the gateway sends GET /api/admin/products when it asks for CSV. The file imports with nothing changed. */
@RestController
record ExportEndpoint(Products products, Listings listings, Sales sales, ProductViews views, ShopCurrency currency) {
    private static final int PRODUCTS_PER_READ = 100;

    @GetMapping("/exports/products")
    void export(
            @RequestParam(required = false) @Nullable String sale,
            @RequestParam(required = false) @Nullable String search,
            @RequestParam(required = false) @Nullable String alone,
            Paging unused,
            HttpServletResponse response)
            throws IOException {
        var filter = ProductFilter.forOperator(sales, sale, Inputs.flag("alone", alone), search);
        Downloads.send(
                "products",
                paging -> products.list(filter, paging),
                PRODUCTS_PER_READ,
                out -> {
                    var printer = Sheet.start(
                            out,
                            Arrays.stream(Column.values()).map(Column::title).collect(Collectors.joining(",")));
                    var described = new HashSet<String>();
                    return page -> print(page, described, printer);
                },
                response);
    }

    /** A listing's own details go on the first of its rows. */
    private void print(List<Product> page, Set<String> described, CSVPrinter printer) throws IOException {
        var byKey = listings.byKey(
                page.stream().map(Product::listingKey).filter(Objects::nonNull).collect(Collectors.toSet()));
        for (var product : views.forOperator(page)) {
            var cells = new EnumMap<Column, String>(Column.class);
            cells.put(Column.SKU, Cells.text(product.sku()));
            cells.put(Column.NAME, Cells.text(product.name()));
            cells.put(
                    Column.PRICE,
                    BigDecimal.valueOf(product.price(), currency.decimals()).toPlainString());
            cells.put(Column.TOTAL, Integer.toString(product.total()));
            cells.put(Column.SALE, Cells.text(product.sale()));
            cells.put(Column.IMAGE_URL, Cells.text(product.imageUrl()));
            Listing listing = product.listing() == null ? null : byKey.get(Inputs.keyOf(product.listing()));
            if (listing != null) {
                addListing(cells, listing, requireNonNull(product.options()), described.add(listing.key()));
            }
            printer.printRecord(Arrays.stream(Column.values()).map(column -> cells.getOrDefault(column, "")));
        }
        printer.flush();
    }

    private static void addListing(
            Map<Column, String> cells, Listing listing, Map<String, String> chosen, boolean first) {
        ListingForm form = listing.form();
        cells.put(Column.LISTING, Cells.text(listing.id()));
        if (first) {
            cells.put(Column.LISTING_NAME, Cells.text(form.name()));
            cells.put(Column.LISTING_DESCRIPTION, Cells.text(form.description()));
            cells.put(Column.LISTING_PICTURES, Cells.text(String.join("\n", form.pictures())));
        }
        for (int i = 0; i < form.options().size(); i++) {
            ListingForm.Option option = form.options().get(i);
            Column.Option columns = Column.OPTIONS.get(i);
            cells.put(columns.name(), Cells.text(option.name()));
            cells.put(columns.value(), Cells.text(chosen.get(option.name())));
            cells.put(columns.values(), first ? Cells.text(String.join("\n", option.values())) : "");
        }
    }
}
