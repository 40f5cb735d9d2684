package dev.stockade.inventory.imports;

import dev.stockade.inventory.catalog.Product;
import dev.stockade.support.Digests;
import dev.stockade.support.ErrorCode;
import dev.stockade.support.Refusal;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.TreeMap;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** What an import would do. It keeps the rows that change, and none of the products that they were compared with. */
final class Plan {

    record Tally(
            int created,
            int updated,
            int unchanged,
            @Nullable List<Difference.Change> changes,
            @Nullable String plan) {}

    static final Refusal OUTDATED = ErrorCode.EDIT_CONFLICT.because(
            "The shop or the file has changed since the preview, so nothing was imported. Preview it again.");

    private static final int ROWS_PER_STATEMENT = 1000;
    private static final int MAX_SHOWN = 200;

    private final Map<Stage, List<Row>> staged = new EnumMap<>(Stage.class);
    private final List<Difference.Change> shown = new ArrayList<>();
    private final Map<Integer, Long> fingerprintByRow = new TreeMap<>();
    private int unchanged;

    void add(Difference difference) {
        var change = difference.change();
        if (change.fields().isEmpty()) {
            unchanged++;
            return;
        }
        Row row = difference.toWrite();
        staged.computeIfAbsent(difference.stage(), stage -> new ArrayList<>()).add(row);
        fingerprintByRow.put(row.number(), Difference.fingerprint(row, difference.product()));
        if (shown.size() < MAX_SHOWN) {
            shown.add(change);
        }
    }

    /** In the order of their keys, in which every transaction locks products. */
    List<Row> rows(Stage stage) {
        var byKey = new TreeMap<String, Row>();
        staged.getOrDefault(stage, List.of()).forEach(row -> byKey.put(row.key(), row));
        return List.copyOf(byKey.values());
    }

    Tally tally(boolean withChanges) {
        int created = staged.getOrDefault(Stage.NEW, List.of()).size();
        int changed = staged.values().stream().mapToInt(List::size).sum();
        return new Tally(created, changed - created, unchanged, withChanges ? shown : null, withChanges ? id() : null);
    }

    /** A plan with no change left passes, so that an import whose answer was lost can be sent again. */
    void requireSameAs(String previewed) {
        if (!changesNothing() && !id().equals(previewed)) {
            throw OUTDATED.raise();
        }
    }

    /** For a product that has been locked since it was compared. */
    void requireUnchanged(Row row, Product product) {
        if (!Objects.equals(fingerprintByRow.get(row.number()), Difference.fingerprint(row, product))) {
            throw OUTDATED.raise();
        }
    }

    boolean changesNothing() {
        return fingerprintByRow.isEmpty();
    }

    private String id() {
        return Digests.hex(fingerprintByRow.values().toString());
    }

    static List<List<Row>> chunksOf(List<Row> rows) {
        return IntStream.iterate(0, start -> start < rows.size(), start -> start + ROWS_PER_STATEMENT)
                .mapToObj(start -> rows.subList(start, Math.min(rows.size(), start + ROWS_PER_STATEMENT)))
                .toList();
    }
}
