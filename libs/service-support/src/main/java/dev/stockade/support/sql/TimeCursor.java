package dev.stockade.support.sql;

import dev.stockade.support.Inputs;
import java.time.Instant;
import java.time.OffsetDateTime;
import java.time.ZoneOffset;

/** A place in a list sorted by time and then by id. */
public record TimeCursor(Instant at, String id) {

    public static TimeCursor parse(String text) {
        String[] parts = text.split(" ", 2);
        return new TimeCursor(Inputs.time("cursor", parts[0]), parts[1]);
    }

    public OffsetDateTime timestamp() {
        return at.atOffset(ZoneOffset.UTC);
    }

    public String text() {
        return at + " " + id;
    }
}
