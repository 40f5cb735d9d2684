package dev.stockade.support.sql;

import dev.stockade.support.Inputs;
import dev.stockade.support.Paging;
import java.time.Instant;
import java.time.OffsetDateTime;
import java.time.ZoneOffset;
import java.util.Optional;
import java.util.function.Function;

/** A place in a list sorted by time and then by id. */
public record TimeCursor(Instant at, String id) {

    /** {@code id} reads the id, and throws if it is none of this list's. */
    public static Optional<TimeCursor> of(Paging paging, Function<String, ?> id) {
        return paging.after(text -> {
            String[] parts = text.split(" ", 2);
            return new TimeCursor(
                    Inputs.time("cursor", parts[0]), id.apply(parts[1]).toString());
        });
    }

    public OffsetDateTime timestamp() {
        return at.atOffset(ZoneOffset.UTC);
    }

    public String text() {
        return at + " " + id;
    }
}
