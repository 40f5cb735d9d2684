package dev.stockade.contracts;

import dev.stockade.support.sql.ChangeCursor;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** How a sale's stock has changed since a cursor. {@code products} counts all that are in the sale. */
public record StockChanges(String sale, ChangeCursor next, int products, List<Level> levels, boolean more) {
    /** Without a cursor it asks for every product. */
    public record Question(String sale, @Nullable ChangeCursor cursor) {}

    public record Level(String sku, int available, ListedProduct.State state) {}
}
