package dev.stockade.inventory.imports;

import java.util.ArrayList;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** What an import would do. It keeps the rows that change, and none of the products that they were compared with. */
final class Plan {

    record Tally(
            int created,
            int updated,
            int unchanged,
            @Nullable List<Difference.Change> changes) {}

    private static final int ROWS_PER_STATEMENT = 1000;
    private static final int MAX_SHOWN = 200;

    private final Map<Stage, List<Row>> staged = new EnumMap<>(Stage.class);
    private final List<Difference.Change> shown = new ArrayList<>();
    private int unchanged;

    void add(Difference difference) {
        var change = difference.change();
        if (change.fields().isEmpty()) {
            unchanged++;
            return;
        }
        staged.computeIfAbsent(difference.stage(), stage -> new ArrayList<>()).add(difference.toWrite());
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
        return new Tally(created, changed - created, unchanged, withChanges ? shown : null);
    }

    static List<List<Row>> chunksOf(List<Row> rows) {
        return IntStream.iterate(0, start -> start < rows.size(), start -> start + ROWS_PER_STATEMENT)
                .mapToObj(start -> rows.subList(start, Math.min(rows.size(), start + ROWS_PER_STATEMENT)))
                .toList();
    }
}
