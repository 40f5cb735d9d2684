package dev.stockade.order.delivery;

import static java.util.Objects.requireNonNullElse;

import dev.stockade.order.store.Charges;
import dev.stockade.order.store.Delivery;
import dev.stockade.support.ErrorCode;
import dev.stockade.support.Inputs;
import dev.stockade.support.csv.Mistakes;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** What shipping to some regions costs, and their tax. A region is a country, a part of one, or {@link #ELSEWHERE}. */
record Zone(
        String name,
        List<String> regions,
        Integer fee,
        @Nullable String taxPercent,
        Boolean taxIncluded) {
    static final String ELSEWHERE = "*";
    static final String PART = "[A-Z0-9]{1,3}";

    private static final int MAX_REGIONS = 250;

    Zone {
        Inputs.text("name", name, Inputs.MAX_NAME_LENGTH);
        Inputs.within(
                "The number of regions", Inputs.required("regions", regions).size(), 1, MAX_REGIONS);
        regions = regions.stream().map(Zone::region).distinct().toList();
        Inputs.within("fee", fee, 0, Inputs.MAX_PRICE);
        if (taxPercent != null && !taxPercent.matches("\\d{1,2}(\\.\\d{1,4})?|100")) {
            throw Inputs.invalid(
                    "taxPercent must be a string from \"0\" to \"100\", with at most four decimals, like \"7.25\".");
        }
        taxIncluded = requireNonNullElse(taxIncluded, false);
    }

    Charges chargesFor(long subtotal) {
        return Charges.of(subtotal, fee, taxPercent, taxIncluded);
    }

    /** The most specific region wins. */
    static Zone forDelivery(Delivery delivery, List<Zone> zones) {
        var byRegion = new HashMap<String, Zone>();
        zones.forEach(zone -> zone.regions().forEach(region -> byRegion.put(region, zone)));
        String country = delivery.country();
        String part = requireNonNullElse(delivery.region(), "").toUpperCase(Locale.ROOT);
        // "California" would quietly miss the zone of US-CA, and its tax.
        if (!part.isEmpty()
                && !part.matches(PART)
                && byRegion.keySet().stream().anyMatch(region -> region.startsWith(country + "-"))) {
            throw Inputs.invalid(
                    "region must be a code, like CA for California, since shipping differs within " + country + ".");
        }
        return Stream.of(country + "-" + part, country, ELSEWHERE)
                .filter(byRegion::containsKey)
                .findFirst()
                .map(byRegion::get)
                .orElseThrow(() -> ErrorCode.NOT_SHIPPED_THERE.raise(
                        "The shop does not ship to that address in " + country + "."));
    }

    private static String region(@Nullable String typed) {
        String region =
                Inputs.text("Each of regions", typed, Inputs.MAX_NAME_LENGTH).toUpperCase(Locale.ROOT);
        if (!region.equals(ELSEWHERE)
                && !(region.matches("[A-Z]{2}(-" + PART + ")?") && Delivery.isCountry(region.substring(0, 2)))) {
            throw Inputs.invalid(Mistakes.quote(region)
                    + " is not a region. Use ISO 3166 codes, like GB or US-CA, or * for everywhere else.");
        }
        return region;
    }
}
