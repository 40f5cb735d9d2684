package dev.stockade.inventory.imports;

import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import dev.stockade.inventory.catalog.ListingForm;
import dev.stockade.inventory.catalog.Texts;
import dev.stockade.support.Cells;
import dev.stockade.support.Inputs;
import dev.stockade.support.csv.Mistakes;
import dev.stockade.support.csv.Records;
import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import java.util.function.UnaryOperator;
import org.jspecify.annotations.Nullable;

/** Reads Stockade's own columns. Nothing is assumed: what cannot be taken as it stands is a mistake. */
final class StockadeReader implements FormatReader {
    private final Numbers numbers;
    private final Mistakes mistakes;
    private final List<Row> rows = new ArrayList<>();
    private final Map<String, Integer> rowByKey = new HashMap<>();
    private final Map<String, ListingDraft> drafts = new LinkedHashMap<>();
    private final Map<String, String> idByKey = new HashMap<>();
    private int lines;

    StockadeReader(Numbers numbers, Mistakes mistakes) {
        this.numbers = numbers;
        this.mistakes = mistakes;
    }

    @Override
    public void read(Sheet.Line line) {
        Contents.requireRoom(++lines, drafts.size());
        int number = line.number();
        int earlier = mistakes.count();
        if (line.cell(Column.SKU).isEmpty()) {
            mistakes.add(number, Column.SKU, "sku is required.");
        }
        var row = new Row(
                number,
                requireNonNullElse(line.value(Column.SKU, cell -> firstUseOf(id("sku", cell), number)), ""),
                line.value(Column.NAME, cell -> name("name", cell)),
                line.value(Column.PRICE, numbers::price),
                line.value(Column.TOTAL, numbers::total),
                line.value(Column.SALE, cell -> id("sale", cell)),
                line.value(Column.IMAGE_URL, cell -> Texts.url("imageUrl", Cells.unmarked(cell))),
                line.value(Column.LISTING, cell -> id("listing", cell)),
                null,
                Row.Source.OWN);
        String listing = row.listing();
        if (listing != null) {
            idByKey.putIfAbsent(Inputs.keyOf(listing), listing);
            ListingDraft draft = drafts.computeIfAbsent(Inputs.keyOf(listing), key -> new ListingDraft(number));
            var values = readListing(line, draft);
            if (mistakes.count() == earlier) {
                draft.add(row, values);
            }
        } else if (mistakes.count() == earlier
                && Column.OF_A_LISTING.stream()
                        .anyMatch(column -> !line.cell(column).isEmpty())) {
            mistakes.add(
                    number,
                    Column.LISTING,
                    "The row has options, or other details of a listing, and names no listing.");
        } else if (mistakes.count() == earlier) {
            rows.add(row);
        }
    }

    @Override
    public Contents contents() {
        var listings = new ArrayList<ListingRow>();
        drafts.forEach((key, draft) ->
                listings.add(draft.toListing(requireNonNull(idByKey.get(key)), mistakes, (row, values) -> row)));
        listings.forEach(listing -> rows.addAll(listing.variants()));
        rows.sort(Comparator.comparingInt(Row::number));
        return new Contents(rows, listings);
    }

    /** Returns the row's value of each option. */
    private @Nullable String[] readListing(Sheet.Line line, ListingDraft draft) {
        draft.name = agreed(draft.name, line, Column.LISTING_NAME, cell -> name("listingName", cell));
        draft.description = agreed(
                draft.description,
                line,
                Column.LISTING_DESCRIPTION,
                cell -> Texts.description("listingDescription", Cells.unmarked(cell)));
        draft.pictures = agreed(
                draft.pictures,
                line,
                Column.LISTING_PICTURES,
                cell -> linesOf(cell, url -> Texts.url("listingPictures", url)));
        @Nullable String[] values = new String[ListingForm.MAX_OPTIONS];
        for (int i = 0; i < values.length; i++) {
            Column.Option columns = Column.OPTIONS.get(i);
            draft.optionNames[i] = agreed(
                    draft.optionNames[i],
                    line,
                    columns.name(),
                    cell -> ListingForm.Option.checkedName(Cells.unmarked(cell)));
            values[i] = line.value(columns.value(), cell -> ListingForm.Option.checkedValue(Cells.unmarked(cell)));
            var all = line.value(columns.values(), cell -> linesOf(cell, ListingForm.Option::checkedValue));
            if (all != null) {
                draft.listValues(i, all);
            }
        }
        return values;
    }

    private <T> @Nullable T agreed(
            @Nullable T earlier, Sheet.Line line, Column column, Function<String, @Nullable T> reader) {
        return ListingDraft.agreed(earlier, line.value(column, reader), line.number(), column, mistakes);
    }

    private String firstUseOf(String sku, int number) {
        Integer first = rowByKey.putIfAbsent(Inputs.keyOf(sku), number);
        if (first != null) {
            throw Inputs.invalid(sku + " is in row " + first + " too. Letter case does not tell SKUs apart.");
        }
        return sku;
    }

    private static List<String> linesOf(String cell, UnaryOperator<String> check) {
        var lines = Cells.unmarked(cell)
                .lines()
                .map(Cells::trim)
                .filter(line -> !line.isEmpty())
                .toList();
        Inputs.within("The number of lines in the cell", lines.size(), 0, ListingForm.MAX_VALUES);
        return lines.stream().map(check).toList();
    }

    private static String name(String field, String cell) {
        return Inputs.text(field, Cells.unmarked(cell), Inputs.MAX_NAME_LENGTH);
    }

    private static String id(String field, String cell) {
        return Inputs.id(field, Records.bare(cell));
    }
}
