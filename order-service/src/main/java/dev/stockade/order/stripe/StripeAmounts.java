package dev.stockade.order.stripe;

import dev.stockade.order.provider.ProviderException;
import java.math.BigDecimal;
import java.util.Locale;
import java.util.Map;

/** Stripe counts in ISO 4217's minor units, except in these currencies. */
final class StripeAmounts {
    private static final Map<String, Integer> MORE_DECIMALS = Map.of("ISK", 2, "UGX", 2, "MGA", -2);

    private StripeAmounts() {}

    static long toStripe(long amount, String currency) {
        BigDecimal units = BigDecimal.valueOf(amount).movePointRight(shift(currency));
        if (units.stripTrailingZeros().scale() > 0) {
            throw new ProviderException(
                    ProviderException.Kind.DECLINED, "Stripe takes only whole amounts of " + currency + ".");
        }
        return units.longValueExact();
    }

    static long fromStripe(long amount, String currency) {
        return BigDecimal.valueOf(amount).movePointLeft(shift(currency)).longValue();
    }

    private static int shift(String currency) {
        return MORE_DECIMALS.getOrDefault(currency.toUpperCase(Locale.ROOT), 0);
    }
}
