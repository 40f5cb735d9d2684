package dev.stockade.inventory.imports;

import static java.util.Objects.requireNonNullElse;

import dev.stockade.inventory.catalog.ListingForm;
import dev.stockade.inventory.catalog.Texts;
import dev.stockade.support.Cells;
import dev.stockade.support.Inputs;
import dev.stockade.support.csv.Mistakes;
import dev.stockade.support.csv.Records;
import java.text.Normalizer;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashSet;
import java.util.List;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/** Fits what another shop allows to what this one does, and notes each thing that it changes on the way. */
final class OtherShop {
    private final Numbers numbers;
    private final Mistakes mistakes;
    private final Notes notes;
    private final Set<String> skuKeys = new HashSet<>();
    private final Set<String> listingKeys = new HashSet<>();
    private final List<Row> rows = new ArrayList<>();
    private final List<ListingRow> listings = new ArrayList<>();
    private int variants;

    OtherShop(Numbers numbers, Mistakes mistakes, Notes notes) {
        this.numbers = numbers;
        this.mistakes = mistakes;
        this.notes = notes;
    }

    Mistakes mistakes() {
        return mistakes;
    }

    /** A spreadsheet writes a truth value in its own language, and one that is not known must not pass for either. */
    static Boolean flag(String cell) {
        if (!cell.matches("(?i)true|false|yes|no|1|0")) {
            throw Inputs.invalid(Mistakes.quote(cell) + " is neither true nor false.");
        }
        return cell.matches("(?i)true|yes|1");
    }

    /** On one line, and cut to its bound. */
    @Nullable
    String text(int row, String cell, int maxLength) {
        String text =
                Normalizer.normalize(Cells.trim(Cells.unmarked(cell).replaceAll("\\p{Cc}+", " ")), Normalizer.Form.NFC);
        String fitted = Inputs.shortened(text, maxLength);
        if (!fitted.equals(text)) {
            notes.add(row, Notes.Code.SHORTENED, Mistakes.quote(text));
        }
        return fitted.isEmpty() ? null : fitted;
    }

    @Nullable
    String text(Sheet.Line line, Column column, int maxLength) {
        return line.value(column, cell -> text(line.number(), cell, maxLength));
    }

    @Nullable
    String description(int row, String html) {
        String markdown = new HtmlToMarkdown(embed -> notes.add(row, Notes.Code.EMBEDS_SKIPPED, embed)).convert(html);
        String fitted = Inputs.shortened(markdown, Texts.MAX_DESCRIPTION);
        if (!fitted.equals(markdown)) {
            notes.add(row, Notes.Code.SHORTENED, Mistakes.quote(markdown));
        }
        return Texts.description("The description", fitted);
    }

    /** Null for an address that the storefront could not show. */
    @Nullable
    String picture(int row, String address) {
        String url = address.replace(" ", "%20");
        if (HtmlToMarkdown.isPicture(url)) {
            return url;
        }
        notes.add(row, Notes.Code.PICTURE_SKIPPED, Inputs.shortened(address, Inputs.MAX_NAME_LENGTH));
        return null;
    }

    @Nullable
    List<String> pictures(int row, Stream<String> urls) {
        var all = urls.distinct().toList();
        if (all.size() > ListingForm.MAX_PICTURES) {
            notes.add(row, Notes.Code.PICTURES_CUT, Integer.toString(ListingForm.MAX_PICTURES));
        }
        return all.isEmpty() ? null : List.copyOf(all.subList(0, Math.min(all.size(), ListingForm.MAX_PICTURES)));
    }

    /** The product of a row, still with the SKU that the file gives it, which may be empty. */
    Row product(Sheet.Line line, int pricePosition, @Nullable String picture, boolean hidden) {
        Contents.requireRoom(++variants, 0);
        String stock = Cells.unmarked(line.cell(Column.TOTAL));
        // WooCommerce writes "parent" where the variations share one figure.
        boolean counted = !stock.equalsIgnoreCase("parent");
        return new Row(
                line.number(),
                requireNonNullElse(line.value(Column.SKU, Records::bare), ""),
                null,
                line.value(pricePosition, numbers::price),
                counted ? line.value(Column.TOTAL, cell -> signedTotal(stock)) : null,
                null,
                picture,
                null,
                null,
                hidden ? Row.Source.HIDDEN_ELSEWHERE : Row.Source.ON_SALE_ELSEWHERE);
    }

    /** {@code handle} is what the other shop knows the listing by. */
    void add(String handle, ListingDraft draft, boolean hidden) {
        if (draft.isEmpty()) {
            notes.add(draft.number, Notes.Code.EMPTY_SKIPPED, Mistakes.quote(requireNonNullElse(draft.name, handle)));
            return;
        }
        String id = DerivedIds.of(handle, List.of());
        if (!listingKeys.add(Inputs.keyOf(id))) {
            mistakes.add(
                    draft.number,
                    Column.LISTING,
                    "An earlier product would have the same id, " + id + ". Give each its own handle or SKU.");
        }
        if (!id.equals(handle)) {
            notes.add(draft.number, Notes.Code.ID_REPLACED, id);
        }
        ListingRow listing =
                draft.toListing(id, mistakes, (row, values) -> finish(row, handle, values, draft.name, hidden));
        listings.add(listing);
        rows.addAll(listing.variants());
    }

    Contents contents() {
        rows.sort(Comparator.comparingInt(Row::number));
        return new Contents(rows, listings);
    }

    private Row finish(Row row, String handle, List<String> values, @Nullable String name, boolean listingHidden) {
        String sku = skuOf(row, handle, values);
        boolean hidden = listingHidden || row.source() == Row.Source.HIDDEN_ELSEWHERE;
        boolean counted = row.total() != null && row.total() >= 0;
        if (hidden) {
            notes.add(row.number(), Notes.Code.HIDDEN, sku);
        }
        if (!counted) {
            notes.add(row.number(), row.total() == null ? Notes.Code.NO_STOCK : Notes.Code.NEGATIVE_STOCK, sku);
        }
        if (Objects.equals(row.price(), 0)) {
            notes.add(row.number(), Notes.Code.FREE, sku);
        }
        return new Row(
                row.number(),
                sku,
                name,
                row.price(),
                counted ? row.total() : null,
                null,
                row.imageUrl(),
                row.listing(),
                row.chosen(),
                hidden ? Row.Source.HIDDEN_ELSEWHERE : Row.Source.ON_SALE_ELSEWHERE);
    }

    /** Shopify lets any number of variants share a SKU, and counts the stock of each on its own. */
    private String skuOf(Row row, String handle, List<String> values) {
        String given = row.sku().isEmpty() ? null : DerivedIds.of(row.sku(), List.of());
        if (given != null && skuKeys.add(Inputs.keyOf(given))) {
            if (!given.equals(row.sku())) {
                notes.add(row.number(), Notes.Code.SKU_REPLACED, given);
            }
            return given;
        }
        String derived =
                given == null ? DerivedIds.of(handle, values) : DerivedIds.withDigest(row.sku(), handle, values);
        if (!skuKeys.add(Inputs.keyOf(derived))) {
            // A digest also tells values apart that differ only in letter case.
            derived = DerivedIds.withDigest(handle, handle, values);
            if (!skuKeys.add(Inputs.keyOf(derived))) {
                mistakes.add(
                        row.number(),
                        Column.SKU,
                        "An earlier row has the same product and options. Remove one of the two.");
            }
        }
        notes.add(row.number(), given == null ? Notes.Code.SKU_DERIVED : Notes.Code.SKU_REPEATED, derived);
        return derived;
    }

    private int signedTotal(String cell) {
        return cell.matches("[-−].+") ? -numbers.total(cell.substring(1)) : numbers.total(cell);
    }
}
