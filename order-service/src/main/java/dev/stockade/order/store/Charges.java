package dev.stockade.order.store;

import static java.util.Objects.requireNonNullElse;

import java.math.BigDecimal;
import java.math.RoundingMode;
import org.jspecify.annotations.Nullable;

/** What an order costs, once it has an address. With {@code taxIncluded}, the tax is a part of the other two. */
public record Charges(
        long subtotal, long shipping, long tax, @Nullable String taxPercent, boolean taxIncluded) {
    private static final BigDecimal HUNDRED = BigDecimal.valueOf(100);

    /** The tax is worked out once, on goods and shipping together, and rounded half up. */
    public static Charges of(long subtotal, long shipping, @Nullable String taxPercent, boolean taxIncluded) {
        var percent = new BigDecimal(requireNonNullElse(taxPercent, "0"));
        long tax = BigDecimal.valueOf(subtotal + shipping)
                .multiply(percent)
                .divide(taxIncluded ? HUNDRED.add(percent) : HUNDRED, 0, RoundingMode.HALF_UP)
                .longValueExact();
        return new Charges(subtotal, shipping, tax, taxPercent, taxIncluded);
    }

    public long total() {
        return subtotal + shipping + (taxIncluded ? 0 : tax);
    }

    /** The tax in all that has been refunded. Worked out on the sum, so that the refunds' roundings never add up to an error. */
    public long taxIn(long refunded) {
        return total() == 0
                ? 0
                : BigDecimal.valueOf(tax)
                        .multiply(BigDecimal.valueOf(refunded))
                        .divide(BigDecimal.valueOf(total()), 0, RoundingMode.HALF_UP)
                        .longValueExact();
    }
}
