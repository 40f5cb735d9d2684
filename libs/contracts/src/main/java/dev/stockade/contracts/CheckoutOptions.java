package dev.stockade.contracts;

import java.util.List;
import org.jspecify.annotations.Nullable;

/** What order-service is set up to do for buyers. {@code provider} names who takes the money, and {@code shipsTo} the zones' regions. */
public record CheckoutOptions(boolean sendsMail, @Nullable String provider, List<String> shipsTo) {}
