package dev.stockade.inventory.checkout;

import static java.util.Objects.requireNonNull;

import dev.stockade.contracts.HoldRequest;
import dev.stockade.contracts.Item;
import dev.stockade.inventory.catalog.Product;
import dev.stockade.inventory.catalog.Sale;
import dev.stockade.inventory.stock.BuyerUnits;
import dev.stockade.inventory.stock.BuyerUnits.Account;
import dev.stockade.support.sql.Columns;
import dev.stockade.support.sql.Query;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;

/**
 * The check that a {@link LatestRead.Guess} was right about the catalogue, the stock and the time. The holds' unique keys
 * and {@link BuyerUnits#addQuery} check what it assumed of the buyers' earlier orders.
 */
final class Assumptions {
    /** How much earlier than the database's clock the time of a hold may be. */
    private static final Duration CLOCK_TOLERANCE = Duration.ofMillis(250);

    private Assumptions() {}

    /** Those that the guess let in only as members. */
    static List<Account> members(LatestRead.Guess guess, List<HoldRequest> requests) {
        var accounts = new ArrayList<Account>();
        for (HoldRequest request : requests) {
            for (Item item : request.items()) {
                Sale sale = requireNonNull(guess.sales()
                        .get(requireNonNull(guess.products().get(item.productKey()))
                                .saleKey()));
                if (sale.inPresale()) {
                    accounts.add(new Account(sale.key(), request.buyerId()));
                }
            }
        }
        return accounts;
    }

    /** The transaction loses its race unless they hold. It has locked the products and their sales. */
    static Query<Void> checkQuery(LatestRead.Guess guess, List<HoldRequest> requests) {
        var units = new HashMap<Product, Long>();
        long latest = guess.now().plus(CLOCK_TOLERANCE).toEpochMilli();
        for (HoldRequest request : requests) {
            latest = Math.min(latest, request.deadline());
            request.items()
                    .forEach(item -> units.merge(
                            requireNonNull(guess.products().get(item.productKey())),
                            (long) item.quantity(),
                            Long::sum));
        }
        Instant until = Instant.ofEpochMilli(latest);
        return new Columns<>(units.keySet())
                .add("product_key", "text", Product::key)
                .add("units", "bigint", units::get)
                .add("product_version", "bigint", Product::editVersion)
                .add(
                        "sale_version",
                        "bigint",
                        product -> requireNonNull(guess.sales().get(product.saleKey()))
                                .editVersion())
                .add("until", "timestamptz", product -> until)
                .in("""
                        select lost_race() from %2$s where (
                            select true from product p join sale s on s.key = p.sale_key
                            where p.key = product_key and p.total - p.held - p.sold >= units
                              and p.edit_version = product_version and s.edit_version = sale_version
                              and clock_timestamp() < least(until, s.closes_at)
                        ) is null
                        """);
    }
}
