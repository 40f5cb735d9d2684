package dev.stockade.inventory.imports;

import dev.stockade.support.Digests;
import dev.stockade.support.Inputs;
import java.text.Normalizer;
import java.util.List;
import java.util.stream.Stream;

/** Makes a SKU or an id out of text that is none. It depends on that text alone, so a second import finds the first's. */
final class DerivedIds {
    private static final int MAX_LENGTH = 64;
    private static final int DIGEST_LENGTH = 12;

    private DerivedIds() {}

    /** Like tee_Blue_M where that loses nothing, and otherwise a readable start with a digest of the whole. */
    static String of(String stem, List<String> values) {
        var parts = Stream.concat(Stream.of(stem), values.stream()).toList();
        String joined = String.join("_", parts);
        boolean whole = Inputs.isId(joined) && values.stream().noneMatch(value -> value.contains("_"));
        return whole ? joined : withDigest(String.join("-", parts), stem, values);
    }

    /** {@code label} is for people, and the digest tells it from every other stem and values. */
    static String withDigest(String label, String stem, List<String> values) {
        var parts = Stream.concat(Stream.of(stem), values.stream()).toList();
        String readable = Normalizer.normalize(label, Normalizer.Form.NFKD)
                .replaceAll("\\p{M}", "")
                .replaceAll("[^A-Za-z0-9]+", "-");
        String start = readable.substring(0, Math.min(readable.length(), MAX_LENGTH - DIGEST_LENGTH - 1));
        return (start + "-" + Digests.hex(parts.toArray(String[]::new)).substring(0, DIGEST_LENGTH))
                .replaceAll("-+", "-")
                .replaceFirst("^-", "");
    }
}
