package dev.stockade.launcher;

import java.util.Locale;

/** The four services, in the order in which they stop: each before those that it calls. */
enum Service {
    GATEWAY,
    ORDER_SERVICE,
    CART_SERVICE,
    INVENTORY_SERVICE;

    String module() {
        return name().toLowerCase(Locale.ROOT).replace('_', '-');
    }
}
