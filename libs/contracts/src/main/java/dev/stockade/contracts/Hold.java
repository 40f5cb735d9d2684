package dev.stockade.contracts;

import static java.util.Objects.requireNonNullElse;

import com.fasterxml.jackson.annotation.JsonInclude;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/**
 * Units kept for a buyer, under the id of their order. Its lines change only by a {@link HoldAmendment}. {@code note} is
 * order-service's own, from which it can rebuild an order that a crash kept from being stored.
 */
public record Hold(
        UUID id,
        String buyerId,
        String fingerprint,
        @Nullable String cartVersion,
        List<Line> lines,
        long total,
        String currency,
        @Nullable String note,
        Instant createdAt,
        State state) {

    public static final String SYSTEM = "system";
    public static final String BUYER = "buyer";

    public enum Status {
        HELD,
        CONFIRMED,
        RELEASED,
        EXPIRED,
        RETURNED
    }

    /**
     * {@code sale} is the key of the sale that these units were ordered in, wherever the product moves. {@code ships} is
     * true or absent, and {@code returned} is above 0 or absent, which keeps an ordinary line small.
     */
    @JsonInclude(JsonInclude.Include.NON_NULL)
    public record Line(
            String sku,
            String name,
            @Nullable Map<String, String> options,
            int price,
            int quantity,
            String sale,
            @Nullable Boolean ships,
            @Nullable Integer returned) {
        /** The units that have not been returned. */
        public int kept() {
            return returned == null ? quantity : quantity - returned;
        }

        /** Like "Size: 9, Colour: Moss". */
        public String describeOptions() {
            return requireNonNullElse(options, Map.<String, String>of()).entrySet().stream()
                    .map(option -> option.getKey() + ": " + option.getValue())
                    .collect(Collectors.joining(", "));
        }

        public Line withUnits(int ordered, int kept) {
            return new Line(sku, name, options, price, ordered, sale, ships, kept == ordered ? null : ordered - kept);
        }

        public static boolean anyShips(List<Line> lines) {
            for (Line line : lines) {
                if (line.ships != null) {
                    return true;
                }
            }
            return false;
        }
    }

    /** When a step was taken, and the {@code by} of the command that took it. */
    public record Mark(Instant at, String by) {}

    /** {@code version} rises with each change. One that is HELD and has {@code confirmed} is confirmed provisionally. */
    public record State(
            int version,
            Status status,
            Instant expiresAt,
            @Nullable Mark extended,
            @Nullable Mark confirmed,
            @Nullable Mark closed,
            boolean restocked) {
        /** Null while a confirmation is only provisional. */
        public @Nullable Mark sold() {
            return status == Status.HELD ? null : confirmed;
        }
    }

    public Hold with(State next) {
        return with(lines, next);
    }

    public Hold with(List<Line> nextLines, State next) {
        return new Hold(id, buyerId, fingerprint, cartVersion, nextLines, total, currency, note, createdAt, next);
    }
}
