package dev.stockade.inventory.imports;

import static java.nio.charset.StandardCharsets.UTF_8;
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
import dev.stockade.support.Page;
import dev.stockade.support.Paging;
import jakarta.servlet.http.HttpServletResponse;
import java.io.BufferedWriter;
import java.io.IOException;
import java.io.OutputStreamWriter;
import java.math.BigDecimal;
import java.util.Arrays;
import java.util.EnumMap;
import java.util.HashSet;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Collectors;
import org.apache.commons.csv.CSVFormat;
import org.apache.commons.csv.CSVPrinter;
import org.jspecify.annotations.Nullable;
import org.springframework.http.HttpHeaders;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.RequestParam;
import org.springframework.web.bind.annotation.RestController;

/** Where the gateway sends GET /api/admin/products when it asks for CSV. The file imports with nothing changed. */
@RestController
record ExportEndpoint(Products products, Listings listings, Sales sales, ProductViews views, ShopCurrency currency) {
    private static final int PRODUCTS_PER_READ = 100;

    /**
     * Reads page by page, so that a slow download holds neither memory nor a database connection. It shares its address
     * with the list, and so takes the list's paging, which has no effect on it.
     */
    @GetMapping("/exports/products")
    void export(
            @RequestParam(required = false) @Nullable String sale,
            @RequestParam(required = false) @Nullable String search,
            @RequestParam(required = false) @Nullable String alone,
            Paging unused,
            HttpServletResponse response)
            throws IOException {
        var filter = ProductFilter.forOperator(sales, sale, Inputs.flag("alone", alone), search);
        Page<Product> page = products.list(filter, new Paging(null, PRODUCTS_PER_READ));
        response.setContentType("text/csv;charset=UTF-8");
        response.setHeader(HttpHeaders.CONTENT_DISPOSITION, "attachment; filename=\"products.csv\"");
        // Never closed here: after a failure, closing would end the answer as if the file were whole.
        var out = new BufferedWriter(new OutputStreamWriter(response.getOutputStream(), UTF_8));
        out.write('\uFEFF'); // Without it, Excel does not read the file as UTF-8.
        var printer = new CSVPrinter(out, CSVFormat.RFC4180);
        printer.printRecord(Arrays.stream(Column.values()).map(Column::title));
        var described = new HashSet<String>();
        print(page, described, printer);
        while (page.next() != null) {
            page = products.list(filter, new Paging(page.next(), PRODUCTS_PER_READ));
            print(page, described, printer);
        }
    }

    /** A listing's own details go on the first of its rows. */
    private void print(Page<Product> page, Set<String> described, CSVPrinter printer) throws IOException {
        var byKey = listings.byKey(page.items().stream()
                .map(Product::listingKey)
                .filter(Objects::nonNull)
                .collect(Collectors.toSet()));
        for (var product : views.forOperator(page.items())) {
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
