package dev.stockade.support.sql;

import org.jspecify.annotations.Nullable;

/** How far a reader of {@link ChangedRows} has come. */
public record ChangeCursor(String xid, String key, @Nullable String horizon) {
    public static final ChangeCursor START = new ChangeCursor("0", "", null);
}
