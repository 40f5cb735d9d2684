package dev.stockade.inventory.imports;

import dev.stockade.support.csv.Mistakes;
import dev.stockade.support.csv.Records;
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
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** The row that names the columns, and the delimiter that splits it into those names. */
record Header(Format format, int row, char delimiter, List<String> headings, Map<Column, Integer> positions) {

    private static final int ROWS_SEARCHED = 20;

    private static final Set<Column> ALL_BUT_THE_IMAGE = EnumSet.range(Column.SKU, Column.SALE);
    private static final Pattern LIKE_AN_IMAGE = Pattern.compile("(?i)im(?:a?g)|url|pic|photo");

    /** WooCommerce translates its headings, but not the kinds of product in its second column. */
    private static final Pattern WOOCOMMERCE_TYPE =
            Pattern.compile("(simple|variable|variation|grouped|external)(,.*)?");

    static Header find(byte[] file, Charset charset, Currency currency, Mistakes mistakes) throws IOException {
        var candidates = new ArrayList<Header>();
        boolean likeWooCommerce = false;
        for (char delimiter : Records.DELIMITERS) {
            for (var row :
                    new Records(file, charset, delimiter).first(ROWS_SEARCHED).entrySet()) {
                List<String> cells = row.getValue();
                candidate(row.getKey(), delimiter, cells, currency).ifPresent(candidates::add);
                likeWooCommerce |= cells.size() > 2
                        && cells.get(0).matches("\\d+")
                        && WOOCOMMERCE_TYPE.matcher(cells.get(1)).matches();
            }
        }
        if (likeWooCommerce && candidates.stream().noneMatch(Header::isReadable)) {
            throw mistakes.endWith(
                    1,
                    Mistakes.Code.TRANSLATED,
                    "This looks like WooCommerce's export, but its headings are translated, or lack Type, Name or Regular price."
                            + " Set your WordPress profile's language to English, and export all columns again.");
        }
        // Of equals, the first: a title that only says "SKU" loses to the header below it.
        Header header = candidates.stream()
                .reduce((best, next) -> next.positions.size() > best.positions.size() ? next : best)
                .orElseThrow(() -> mistakes.endWith(
                        1,
                        Mistakes.Code.NO_HEADER,
                        "Read as " + charset + ", none of the first " + ROWS_SEARCHED
                                + " rows is a header with a column named sku, nor Shopify's or WooCommerce's. Add one, separated by commas, semicolons or tabs,"
                                + " or name the file's charset. A workbook must be saved as CSV first."));
        header.check(currency, mistakes);
        mistakes.requireNone();
        return header;
    }

    private static Optional<Header> candidate(int row, char delimiter, List<String> cells, Currency currency) {
        var own = positionsIn(cells, currency);
        Format other = own.keySet().containsAll(ALL_BUT_THE_IMAGE) ? null : Format.ofAnotherShop(cells);
        if (other == null) {
            return own.containsKey(Column.SKU)
                    ? Optional.of(new Header(Format.STOCKADE, row, delimiter, cells, own))
                    : Optional.empty();
        }
        var positions = new EnumMap<Column, Integer>(Column.class);
        for (int i = 0; i < cells.size(); i++) {
            Column column = other.columnOf(cells.get(i));
            if (column != null) {
                positions.putIfAbsent(column, i);
            }
        }
        return Optional.of(new Header(other, row, delimiter, cells, positions));
    }

    private boolean isReadable() {
        return format != Format.STOCKADE || positions.containsKey(Column.PRICE);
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
        if (!positions.containsKey(Column.LISTING)) {
            positions.keySet().removeAll(Column.OF_A_LISTING);
        }
        return positions;
    }

    private @Nullable Column columnOf(String heading, Currency currency) {
        if (format != Format.STOCKADE) {
            return format.columnOf(heading);
        }
        Column labelled = Column.labelled(heading, currency);
        Column column = labelled != null && headings.stream().noneMatch(other -> Column.titled(other) == labelled)
                ? labelled
                : Column.titled(heading);
        return positions.containsKey(column) ? column : null;
    }

    private void check(Currency currency, Mistakes mistakes) {
        for (int i = 0; i < headings.size(); i++) {
            String heading = headings.get(i);
            Column column = columnOf(heading, currency);
            if (column == null && format == Format.STOCKADE && !heading.isEmpty() && mayMeanAMissingColumn(heading)) {
                String known = Arrays.stream(Column.values())
                        .filter(each -> positions.containsKey(Column.LISTING) || !Column.OF_A_LISTING.contains(each))
                        .map(Column::title)
                        .collect(Collectors.joining(", "));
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

    /** -1 where the file has no such column. */
    int positionOf(Column column) {
        return positions.getOrDefault(column, -1);
    }

    /** Of the first of these headings that the file has, or -1. */
    int positionOf(String... names) {
        var wanted = Arrays.stream(names).map(Column::plain).toList();
        return IntStream.range(0, headings.size())
                .filter(i -> wanted.contains(Column.plain(headings.get(i))))
                .findFirst()
                .orElse(-1);
    }

    /** As a mistake names it. */
    String nameOf(int position) {
        return positions.entrySet().stream()
                .filter(each -> format == Format.STOCKADE && each.getValue() == position)
                .map(each -> each.getKey().title())
                .findAny()
                .orElse(headings.get(position));
    }

    boolean names(int position) {
        return position < headings.size() && !headings.get(position).isEmpty();
    }

    /** A to Z, then AA. */
    static String letterOf(int position) {
        return (position < 26 ? "" : letterOf(position / 26 - 1)) + (char) ('A' + position % 26);
    }
}
