package dev.stockade.inventory.imports;

import dev.stockade.inventory.catalog.Listing;
import dev.stockade.inventory.catalog.ListingForm;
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
            @Nullable Counts listings,
            @Nullable List<Difference.Change> changes,
            @Nullable List<Difference.Change> listingChanges,
            @Nullable String plan,
            @Nullable List<Notes.Note> notes) {}

    record Counts(int created, int updated, int unchanged) {}

    /** {@code replaced} is null for a new listing. */
    record ListingChange(String id, ListingForm form, Difference.@Nullable Change replaced) {}

    static final Refusal OUTDATED = ErrorCode.EDIT_CONFLICT.because(
            "The shop or the file has changed since the preview, so nothing was imported. Preview it again.");

    static final int ROWS_PER_STATEMENT = 1000;
    private static final int MAX_SHOWN = 200;

    private final Map<Stage, List<Row>> staged = new EnumMap<>(Stage.class);
    private final List<Difference.Change> shown = new ArrayList<>();
    private final Map<Integer, Long> fingerprintByRow = new TreeMap<>();
    private final List<ListingChange> listings = new ArrayList<>();
    private final List<Difference.Change> listingsShown = new ArrayList<>();
    private final Map<String, Long> listingVersions = new TreeMap<>();
    private long listingsFingerprint;
    private int unchanged;
    private int listingsUnchanged;

    void add(Difference difference) {
        if (difference.isNone()) {
            unchanged++;
            return;
        }
        Row row = difference.row();
        staged.computeIfAbsent(difference.stage(), stage -> new ArrayList<>()).add(row);
        fingerprintByRow.put(row.number(), Difference.fingerprint(row, difference.product()));
        if (shown.size() < MAX_SHOWN) {
            shown.add(difference.change());
        }
    }

    void add(ListingDifference difference) {
        Listing present = difference.present();
        if (present != null) {
            listingVersions.put(present.key(), present.editVersion());
        }
        if (difference.isNone()) {
            listingsUnchanged++;
            return;
        }
        listings.add(
                new ListingChange(difference.id(), difference.wanted(), present == null ? null : difference.change()));
        listingsFingerprint += difference.fingerprint();
        if (listingsShown.size() < MAX_SHOWN) {
            listingsShown.add(difference.change());
        }
    }

    List<ListingChange> listings() {
        return listings;
    }

    /** Of each listing that the file names and the shop had, by key and in that order. */
    Map<String, Long> listingVersions() {
        return listingVersions;
    }

    /** In the order of their keys, in which every transaction locks products. */
    List<Row> rows(Stage stage) {
        var byKey = new TreeMap<String, Row>();
        staged.getOrDefault(stage, List.of()).forEach(row -> byKey.put(row.key(), row));
        return List.copyOf(byKey.values());
    }

    Tally tally(boolean withChanges, @Nullable List<Notes.Note> notes) {
        int created = staged.getOrDefault(Stage.NEW, List.of()).size();
        int changed = staged.values().stream().mapToInt(List::size).sum();
        int newListings = (int)
                listings.stream().filter(change -> change.replaced() == null).count();
        boolean hasListings = listings.size() + listingsUnchanged > 0;
        return new Tally(
                created,
                changed - created,
                unchanged,
                hasListings ? new Counts(newListings, listings.size() - newListings, listingsUnchanged) : null,
                withChanges ? shown : null,
                withChanges && hasListings ? listingsShown : null,
                withChanges ? id() : null,
                notes);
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
        return fingerprintByRow.isEmpty() && listings.isEmpty();
    }

    private String id() {
        return Digests.hex(fingerprintByRow.values().toString(), Long.toString(listingsFingerprint));
    }

    static <T> List<List<T>> chunksOf(List<T> rows, int size) {
        return IntStream.iterate(0, start -> start < rows.size(), start -> start + size)
                .mapToObj(start -> rows.subList(start, Math.min(rows.size(), start + size)))
                .toList();
    }
}
