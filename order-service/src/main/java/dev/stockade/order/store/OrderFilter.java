package dev.stockade.order.store;

import dev.stockade.support.Inputs;
import java.time.Instant;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/**
 * Which orders a list shows. A part that is null lets every order through.
 *
 * @param search the start of an order's id, the reference of a payment that was reported for it, an e-mail address, or
 *     words of the recipient's name
 * @param placedBefore the first instant that is left out
 */
public record OrderFilter(
        @Nullable String sku,
        Order.@Nullable Status status,
        @Nullable String buyerId,
        @Nullable String sale,
        @Nullable Boolean fulfilled,
        @Nullable Instant placedFrom,
        @Nullable Instant placedBefore,
        @Nullable String search) {

    public static OrderFilter ofBuyer(String buyerId, @Nullable String status) {
        return new Query(null, status, buyerId, null, null, null, null, null).parse();
    }

    public static OrderFilter unsentIn(@Nullable String sale) {
        return new Query(null, Order.Status.PAID.name(), null, sale, "false", null, null, null).parse();
    }

    public static OrderFilter ofProduct(@Nullable String sku) {
        return new Query(sku, null, null, null, null, null, null, null).parse();
    }

    /** The filter as a query string gives it. */
    public record Query(
            @Nullable String sku,
            @Nullable String status,
            @Nullable String buyerId,
            @Nullable String sale,
            @Nullable String fulfilled,
            @Nullable String placedFrom,
            @Nullable String placedBefore,
            @Nullable String search) {

        public OrderFilter parse() {
            return new OrderFilter(
                    read(sku, text -> Inputs.keyOf(Inputs.id("sku", text))),
                    read(status, text -> Inputs.oneOf("status", text, Order.Status.values())),
                    read(buyerId, Inputs::buyerId),
                    read(sale, text -> Inputs.keyOf(Inputs.id("sale", text))),
                    read(fulfilled, text -> Inputs.flag("fulfilled", text)),
                    read(placedFrom, text -> Inputs.time("placedFrom", text)),
                    read(placedBefore, text -> Inputs.time("placedBefore", text)),
                    read(search, text -> Inputs.text("search", text, 254)));
        }
    }

    /** A search form sends its empty fields too. */
    private static <T> @Nullable T read(@Nullable String parameter, Function<String, T> reader) {
        return parameter == null || parameter.isEmpty() ? null : reader.apply(parameter);
    }
}
