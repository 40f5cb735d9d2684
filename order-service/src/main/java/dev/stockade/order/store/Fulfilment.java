package dev.stockade.order.store;

import com.fasterxml.jackson.annotation.JsonIgnore;
import dev.stockade.contracts.Hold;
import dev.stockade.contracts.Item;
import dev.stockade.support.Inputs;
import java.time.Instant;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** How an order's parcel stands. An exchange after it has left makes way for another. */
public record Fulfilment(
        @Nullable Instant fulfilledAt,
        @Nullable String fulfilmentReference,
        @Nullable String trackingUrl,
        @Nullable Stop stopped,
        @JsonIgnore EarlierParcels earlier) {
    public static final Fulfilment NONE = new Fulfilment(null, null, null, null, EarlierParcels.NONE);

    /** What has happened at the payment provider, which staff must look at before anything is sent. */
    public enum Stop {
        REFUND,
        DISPUTE
    }

    /** {@code units} are those that the buyer still has from them, by product key. */
    public record EarlierParcels(List<String> references, Map<String, Integer> units) {
        static final EarlierParcels NONE = new EarlierParcels(List.of(), Map.of());
    }

    /** Whether any parcel has left. */
    public boolean hasBegun() {
        return fulfilledAt != null || !earlier.references().isEmpty();
    }

    List<Item> contents(List<Hold.Line> lines) {
        return linesInParcel(lines).stream()
                .map(line -> new Item(line.sku(), line.quantity()))
                .toList();
    }

    /** The units that the present parcel should hold. */
    public List<Hold.Line> linesInParcel(List<Hold.Line> lines) {
        var contents = new ArrayList<Hold.Line>();
        var sent = new HashMap<>(earlier.units());
        for (Hold.Line line : lines) {
            String key = Inputs.keyOf(line.sku());
            int had = Math.min(line.kept(), sent.getOrDefault(key, 0));
            sent.merge(key, -had, Integer::sum);
            if (line.kept() > had) {
                contents.add(line.withUnits(line.kept() - had, line.kept() - had));
            }
        }
        return contents;
    }

    /** The buyer keeps whatever has been sent and is still on the order. */
    public Fulfilment after(List<Hold.Line> before, List<Hold.Line> after, boolean isExchange) {
        var kept = unitsOf(after);
        boolean needsAnother = isExchange && fulfilmentReference != null;
        var units = new HashMap<>(needsAnother ? unitsOf(before) : earlier.units());
        units.replaceAll((key, sent) -> Math.min(sent, kept.getOrDefault(key, 0)));
        if (!needsAnother) {
            return new Fulfilment(
                    fulfilledAt,
                    fulfilmentReference,
                    trackingUrl,
                    stopped,
                    new EarlierParcels(earlier.references(), units));
        }
        var references = Stream.concat(earlier.references().stream(), Stream.of(fulfilmentReference))
                .toList();
        return new Fulfilment(null, null, null, stopped, new EarlierParcels(references, units));
    }

    private static Map<String, Integer> unitsOf(List<Hold.Line> lines) {
        return lines.stream()
                .collect(Collectors.toMap(line -> Inputs.keyOf(line.sku()), Hold.Line::kept, Integer::sum));
    }
}
