package dev.stockade.inventory.presale;

import com.fasterxml.jackson.annotation.JsonIgnore;
import dev.stockade.support.Cells;
import dev.stockade.support.Inputs;
import java.security.SecureRandom;
import java.text.Normalizer;
import java.time.Instant;
import java.util.Locale;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** A presale's code. {@code uses} is how many buyers may redeem it, and {@code used} how many have. */
record Code(@JsonIgnore long id, String code, int uses, int used, Instant createdAt) {

    static final int MAX_USES = 1_000_000;

    private static final int MAX_LENGTH = 64;

    /** No digits, which look like letters, and no vowels, which make words. 14 of them are 60 bits. */
    private static final String LETTERS = "BCDFGHJKLMNPQRSTVWXZ";

    private static final int GENERATED_LENGTH = 14;

    /** Without the spaces that a paste brings. */
    static String parse(@Nullable String typed) {
        return Inputs.text("code", Cells.trim(Inputs.required("code", typed)), MAX_LENGTH);
    }

    /** The form that its spellings share: in either case, and in the wide letters of an East Asian keyboard. */
    static String keyOf(String code) {
        return Normalizer.normalize(code, Normalizer.Form.NFKC).toUpperCase(Locale.ROOT);
    }

    static String generate(SecureRandom random) {
        return random.ints(GENERATED_LENGTH, 0, LETTERS.length())
                .mapToObj(index -> String.valueOf(LETTERS.charAt(index)))
                .collect(Collectors.joining());
    }
}
