package dev.stockade.inventory.sample;

import dev.stockade.contracts.Hold;
import dev.stockade.inventory.brand.Brand;
import dev.stockade.inventory.brand.Brands;
import dev.stockade.inventory.catalog.ListingForm;
import dev.stockade.inventory.catalog.Listings;
import dev.stockade.inventory.catalog.ProductDetails;
import dev.stockade.inventory.catalog.ProductWrites;
import dev.stockade.inventory.catalog.Sale;
import dev.stockade.inventory.catalog.SaleForm;
import dev.stockade.inventory.catalog.Sales;
import dev.stockade.support.servlet.Actor;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.TreeMap;
import org.springframework.boot.ApplicationArguments;
import org.springframework.boot.ApplicationRunner;
import org.springframework.boot.autoconfigure.condition.ConditionalOnBooleanProperty;
import org.springframework.jdbc.core.simple.JdbcClient;
import org.springframework.stereotype.Component;
import org.springframework.transaction.support.TransactionTemplate;

/** Gives a sandbox something to buy, once. A sample that has been edited or deleted stays so. */
@Component
@ConditionalOnBooleanProperty("stockade.sandbox")
record SampleSale(
        Sales sales,
        Listings listings,
        ProductWrites writes,
        Brands brands,
        JdbcClient jdbc,
        TransactionTemplate transaction)
        implements ApplicationRunner {
    private static final String ID = "winter-drop";
    private static final String BOOT = "Ridge Boot";
    private static final Actor SYSTEM = new Actor(Hold.SYSTEM);
    private static final List<String> COLOURS = List.of("Chestnut", "Moss");
    private static final List<String> SIZES = List.of("7", "8", "9", "10", "11", "12");

    /** For each colour in turn. One size is gone, to show how that looks. */
    private static final List<Integer> STOCK = List.of(6, 14, 20, 18, 3, 0, 4, 9, 12, 12, 8, 2);

    private static final SaleForm SALE = new SaleForm(
            "The Winter Drop",
            null,
            null,
            2,
            SaleForm.DEFAULT_MAX_UNPAID_ORDERS,
            900,
            null,
            false,
            false,
            "Five pieces for the cold months, made once.\n**There is no second run.**",
            "/samples/winter.svg",
            Sale.Visibility.LISTED.name(),
            null,
            false);

    private static final ListingForm LISTING = new ListingForm(
            BOOT,
            """
            A walking boot for wet rock and long days, stitched so that it can be resoled.

            ## Details

            - Full-grain leather, waxed against the rain
            - A wool lining, and a cork footbed that takes your shape
            - **True to size.** Between two sizes, take the larger.
            """,
            List.of("/samples/boot-chestnut.svg", "/samples/boot-moss.svg", "/samples/boot-sole.svg"),
            List.of(new ListingForm.Option("Colour", COLOURS), new ListingForm.Option("Size", SIZES)));

    private static final Brand BRAND = new Brand(
            "Northfold",
            "/samples/logo.svg",
            "#1f5c4a",
            Brand.NONE.languages(),
            new TreeMap<>(Map.of(
                    "terms", "https://example.com/terms",
                    "returns", "https://example.com/returns",
                    "contact", "mailto:hello@example.com")));

    @Override
    public void run(ApplicationArguments arguments) {
        transaction.executeWithoutResult(status -> {
            boolean isNewShop = !exists("sale") && brands.get().brand().equals(Brand.NONE);
            if (!exists("change_log where action = 'sale.deleted' and subject = '" + ID + "' and part_of is null")
                    && sales.insert(ID, SALE)) {
                addProducts();
                if (isNewShop) {
                    brands.update(BRAND);
                }
            }
        });
    }

    private void addProducts() {
        add("runner", "Trail Runner", 12_900, 100);
        add("parka", "Summit Parka", 24_900, 40);
        add("headphones", "Studio Headphones", 17_900, 25);
        add("watch", "Field Watch", 19_900, 10);
        if (listings.insert(Map.of("ridge-boot", LISTING)) == 0) {
            return;
        }
        var stock = STOCK.iterator();
        for (String colour : COLOURS) {
            String stem = "boot-" + colour.toLowerCase(Locale.ROOT);
            for (String size : SIZES) {
                var options = Map.of("Colour", colour, "Size", size);
                var details = new ProductDetails(BOOT, 21_900, "/samples/" + stem + ".svg", ID, "ridge-boot", options);
                writes.create(stem + "-" + size, details, stock.next(), SYSTEM);
            }
        }
    }

    private void add(String thing, String name, int price, int total) {
        writes.create(
                thing + "-01",
                new ProductDetails(name, price, "/samples/" + thing + ".svg", ID, null, null),
                total,
                SYSTEM);
    }

    private boolean exists(String rows) {
        return jdbc.sql("select exists (select from " + rows + ")")
                .query(Boolean.class)
                .single();
    }
}
