package dev.stockade.contracts;

import dev.stockade.support.sql.ChangeCursor;
import java.time.Instant;
import java.util.List;

/** The turns that have begun or changed since a cursor, and are still running. */
public record OpenTurns(List<Turn> turns, ChangeCursor next, boolean more) {
    public record Turn(String saleId, String saleName, String buyerId, long rank, Instant endsAt) {}
}
