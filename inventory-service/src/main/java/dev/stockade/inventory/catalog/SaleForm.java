package dev.stockade.inventory.catalog;

import dev.stockade.inventory.stock.BuyerUnits;
import dev.stockade.support.Inputs;
import java.time.Instant;
import java.util.Arrays;
import java.util.Objects;
import org.jspecify.annotations.Nullable;

/** What an operator sets on a sale. Times are normalised, so two forms are equal when they mean the same. */
public record SaleForm(
        String name,
        @Nullable String opensAt,
        @Nullable String closesAt,
        @Nullable Integer limitPerBuyer,
        @Nullable Integer maxUnpaidOrders,
        Integer holdSeconds,
        Sale.@Nullable WaitingRoom waitingRoom,
        Boolean paused,
        Boolean ships,
        @Nullable String description,
        @Nullable String heroUrl,
        String visibility,
        @Nullable String presaleOpensAt,
        Boolean challenge) {

    public static final int DEFAULT_MAX_UNPAID_ORDERS = 5;
    private static final int DEFAULT_HOLD_SECONDS = 900;

    public SaleForm {
        Inputs.text("name", name, Inputs.MAX_NAME_LENGTH);
        Instant opens = opensAt == null ? null : Inputs.time("opensAt", opensAt);
        Instant closes = closesAt == null ? null : Inputs.time("closesAt", closesAt);
        if (opens != null && closes != null && !closes.isAfter(opens)) {
            throw Inputs.invalid("closesAt must be after opensAt.");
        }
        Instant presale = presaleOpensAt == null ? null : Inputs.time("presaleOpensAt", presaleOpensAt);
        if (presale != null && (opens == null || !presale.isBefore(opens))) {
            throw Inputs.invalid(
                    "presaleOpensAt must be before opensAt. To end a presale early, change or clear both.");
        }
        presaleOpensAt = Objects.toString(presale, null);
        challenge = Objects.requireNonNullElse(challenge, false);
        opensAt = Objects.toString(opens, null);
        closesAt = Objects.toString(closes, null);
        if (limitPerBuyer != null) {
            Inputs.within("limitPerBuyer", limitPerBuyer, 1, Integer.MAX_VALUE);
        }
        if (maxUnpaidOrders != null) {
            Inputs.within("maxUnpaidOrders", maxUnpaidOrders, 1, BuyerUnits.MAX_UNPAID);
        }
        holdSeconds = Objects.requireNonNullElse(holdSeconds, DEFAULT_HOLD_SECONDS);
        Inputs.within("holdSeconds", holdSeconds, 1, 86_400);
        paused = Objects.requireNonNullElse(paused, false);
        ships = Objects.requireNonNullElse(ships, false);
        description = Texts.description("description", description);
        if (heroUrl != null) {
            Texts.url("heroUrl", heroUrl);
        }
        visibility = Objects.requireNonNullElse(visibility, Sale.Visibility.LISTED.name());
        var known = Arrays.stream(Sale.Visibility.values()).map(Enum::name).toList();
        if (!known.contains(visibility)) {
            throw Inputs.invalid("visibility must be one of " + known + ".");
        }
    }

    static SaleForm of(SaleView view) {
        Sale sale = view.sale();
        return new SaleForm(
                sale.name(),
                Objects.toString(sale.opensAt(), null),
                Objects.toString(sale.closesAt(), null),
                sale.limitPerBuyer(),
                sale.maxUnpaidOrders(),
                sale.holdSeconds(),
                sale.waitingRoom(),
                sale.paused(),
                sale.ships(),
                view.description(),
                view.heroUrl(),
                sale.visibility().name(),
                Objects.toString(sale.presaleOpensAt(), null),
                sale.challenge());
    }
}
