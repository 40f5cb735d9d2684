package dev.stockade.order.store;

import dev.stockade.support.Inputs;
import java.util.Arrays;
import org.jspecify.annotations.Nullable;

/** Which orders a list shows. A part that is null lets every order through. */
public record OrderFilter(
        @Nullable String sku,
        Order.@Nullable Status status,
        @Nullable String buyerId,
        @Nullable String sale,
        @Nullable Boolean fulfilled) {

    public static OrderFilter ofBuyer(String buyerId) {
        return new OrderFilter(null, null, buyerId, null, null);
    }

    /** The filter as a query string gives it. */
    public record Query(
            @Nullable String sku,
            @Nullable String status,
            @Nullable String buyerId,
            @Nullable String sale,
            @Nullable String fulfilled) {
        public OrderFilter parse() {
            return new OrderFilter(
                    isGiven(sku) ? Inputs.id("sku", sku) : null,
                    isGiven(status) ? statusNamed(status) : null,
                    isGiven(buyerId) ? Inputs.buyerId(buyerId) : null,
                    isGiven(sale) ? Inputs.id("sale", sale) : null,
                    isGiven(fulfilled) ? Boolean.valueOf(Inputs.flag("fulfilled", fulfilled)) : null);
        }
    }

    /** A search form sends its empty fields too. */
    private static boolean isGiven(@Nullable String parameter) {
        return parameter != null && !parameter.isEmpty();
    }

    private static Order.Status statusNamed(@Nullable String name) {
        return Arrays.stream(Order.Status.values())
                .filter(status -> status.name().equals(name))
                .findAny()
                .orElseThrow(
                        () -> Inputs.invalid("status must be one of " + Arrays.toString(Order.Status.values()) + "."));
    }
}
