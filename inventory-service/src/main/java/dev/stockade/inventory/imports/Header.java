package dev.stockade.inventory.imports;

import java.io.IOException;
import java.nio.charset.Charset;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Currency;
import java.util.EnumMap;
import java.util.EnumSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.function.Function;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;

/** The row that names the columns, and the delimiter that splits it into those names. */
record Header(int row, char delimiter, List<String> headings, Map<Column, Integer> positions) {

    private static final int ROWS_SEARCHED = 20;
    private static final Set<Column> ALL_BUT_THE_IMAGE = EnumSet.complementOf(EnumSet.of(Column.IMAGE_URL));
    private static final Pattern LIKE_AN_IMAGE = Pattern.compile("(?i)im(?:a?g)|url|pic|photo");

    static Header find(byte[] file, Charset charset, Currency currency, Mistakes mistakes) throws IOException {
        var candidates = new ArrayList<Header>();
        for (char delimiter : new char[] {',', ';', '\t'}) {
            search(new Records(file, charset, delimiter), delimiter, currency, candidates);
        }
        // Of equals, the first: a title that only says "SKU" loses to the header below it.
        Header header = candidates.stream()
                .reduce((best, next) -> next.positions.size() > best.positions.size() ? next : best)
                .orElseThrow(() -> mistakes.endWith(
                        1,
                        Mistakes.Code.NO_HEADER,
                        "Read as " + charset + ", none of the first " + ROWS_SEARCHED
                                + " rows is a header with a column named sku. Add one, separated by commas, semicolons or tabs,"
                                + " or name the file's charset. A workbook must be saved as CSV first."));
        header.check(currency, mistakes);
        mistakes.requireNone();
        return header;
    }

    private static void search(Records records, char delimiter, Currency currency, List<Header> candidates) {
        try {
            int seen = 0;
            for (var cells = records.next(); cells != null && seen++ < ROWS_SEARCHED; cells = records.next()) {
                var positions = positionsIn(cells, currency);
                if (positions.containsKey(Column.SKU)) {
                    candidates.add(new Header(records.number(), delimiter, cells, positions));
                }
            }
        } catch (Records.BrokenRowException e) {
            // Quoted cells look broken under any delimiter but their own. A row that is broken under that too is
            // reported when the rows are read.
        }
    }

    /** One of the console's labels counts only for a column that no title names. Beside that, it is a shop's own. */
    private static Map<Column, Integer> positionsIn(List<String> headings, Currency currency) {
        var positions = new EnumMap<Column, Integer>(Column.class);
        for (Function<String, @Nullable Column> reader : List.<Function<String, @Nullable Column>>of(
                Column::titled, heading -> Column.labelled(heading, currency))) {
            for (int i = 0; i < headings.size(); i++) {
                Column column = reader.apply(headings.get(i));
                if (column != null) {
                    positions.putIfAbsent(column, i);
                }
            }
        }
        return positions;
    }

    private @Nullable Column columnOf(String heading, Currency currency) {
        Column labelled = Column.labelled(heading, currency);
        return labelled != null && headings.stream().noneMatch(other -> Column.titled(other) == labelled)
                ? labelled
                : Column.titled(heading);
    }

    private void check(Currency currency, Mistakes mistakes) {
        for (int i = 0; i < headings.size(); i++) {
            String heading = headings.get(i);
            Column column = columnOf(heading, currency);
            if (column == null && !heading.isEmpty() && mayMeanAMissingColumn(heading)) {
                String known = Arrays.stream(Column.values()).map(Column::title).collect(Collectors.joining(", "));
                mistakes.add(new Mistakes.Mistake(
                        row,
                        letterOf(i),
                        Mistakes.quote(heading) + " is not one of the columns " + known + ". Rename or remove it."));
            } else if (column != null && !Objects.equals(positions.get(column), i)) {
                mistakes.add(row, column, "There are two columns named " + column.title() + ". Remove one.");
            }
        }
    }

    /** Skipping "Stock" or "prize" would report success and leave values out. Beside a full set, it is a shop's own. */
    private boolean mayMeanAMissingColumn(String heading) {
        return !positions.keySet().containsAll(ALL_BUT_THE_IMAGE)
                || (!positions.containsKey(Column.IMAGE_URL)
                        && LIKE_AN_IMAGE.matcher(heading).find());
    }

    /** Empty where the file has no such column, or the row ends before it. */
    String cell(List<String> cells, Column column) {
        int position = positions.getOrDefault(column, cells.size());
        return position < cells.size() ? cells.get(position) : "";
    }

    boolean names(int position) {
        return position < headings.size() && !headings.get(position).isEmpty();
    }

    /** A to Z, then AA. */
    static String letterOf(int position) {
        return (position < 26 ? "" : letterOf(position / 26 - 1)) + (char) ('A' + position % 26);
    }
}
