package dev.stockade.inventory.imports;

import dev.stockade.inventory.catalog.ProductDetails;
import dev.stockade.support.ErrorCode;
import dev.stockade.support.Inputs;
import dev.stockade.support.RefusedException;
import java.io.IOException;
import java.nio.charset.Charset;
import java.util.ArrayList;
import java.util.Currency;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.Function;
import java.util.function.ObjIntConsumer;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Reads the products in a file, as far as that can be done without the catalogue. */
final class Sheet {

    static final int MAX_ROWS = 100_000;

    private static final Pattern SCIENTIFIC = Pattern.compile("\\d(?:[.,]\\d+[Ee][+-]?|[Ee]\\+)\\d+");

    /** The two ways in which people stop a spreadsheet from dropping an id's zeros: ="007" and '007. */
    private static final Pattern KEPT_AS_TEXT = Pattern.compile("^=\"(.*)\"$|^'(.*)$");

    private final Header header;
    private final Charset charset;
    private final Numbers numbers;
    private final Mistakes mistakes;
    private final Map<String, Integer> rowByKey = new HashMap<>();

    private Sheet(Header header, Charset charset, Numbers numbers, Mistakes mistakes) {
        this.header = header;
        this.charset = charset;
        this.numbers = numbers;
        this.mistakes = mistakes;
    }

    /** The rows that have no mistake. The others' mistakes are added to {@code mistakes}. */
    static List<Row> read(byte[] file, Charset charset, Currency currency, Mistakes mistakes) throws IOException {
        var sheet = new Sheet(Header.find(file, charset, currency, mistakes), charset, new Numbers(currency), mistakes);
        sheet.scan(file, (cells, number) -> sheet.numbers.learnFrom(sheet.header.cell(cells, Column.PRICE)));
        var rows = new ArrayList<Row>();
        sheet.scan(file, (cells, number) -> sheet.rowOf(cells, number).ifPresent(rows::add));
        return rows;
    }

    private void scan(byte[] file, ObjIntConsumer<List<String>> reader) throws IOException {
        var records = new Records(file, charset, header.delimiter());
        int rows = 0;
        try {
            for (var cells = records.next(); cells != null; cells = records.next()) {
                if (records.number() <= header.row()) {
                    continue;
                }
                if (++rows > MAX_ROWS) {
                    throw ErrorCode.TOO_LARGE.raise("An import has at most " + MAX_ROWS + " rows. Split the file.");
                }
                reader.accept(cells, records.number());
            }
        } catch (Records.BrokenRowException broken) {
            throw mistakes.endWith(records.number(), null, String.valueOf(broken.getMessage()));
        }
    }

    private Optional<Row> rowOf(List<String> cells, int number) {
        if (!fitsHeader(cells, number)) {
            return Optional.empty();
        }
        int earlier = mistakes.count();
        if (header.cell(cells, Column.SKU).isEmpty()) {
            mistakes.add(number, Column.SKU, "sku is required.");
        }
        String sku = value(cells, number, Column.SKU, cell -> firstUseOf(id("sku", cell), number));
        String name = value(cells, number, Column.NAME, cell -> Inputs.text("name", cell, Inputs.MAX_NAME_LENGTH));
        Integer price = value(cells, number, Column.PRICE, numbers::price);
        Integer total = value(cells, number, Column.TOTAL, numbers::total);
        String sale = value(cells, number, Column.SALE, cell -> id("sale", cell));
        String imageUrl = value(cells, number, Column.IMAGE_URL, ProductDetails::checkedImageUrl);
        return sku == null || mistakes.count() > earlier
                ? Optional.empty()
                : Optional.of(new Row(number, sku, name, price, total, sale, imageUrl));
    }

    /** A delimiter in a value that is not quoted moves every later value into the wrong column. */
    private boolean fitsHeader(List<String> cells, int number) {
        for (int i = 0; i < cells.size(); i++) {
            if (!header.names(i) && !cells.get(i).isEmpty()) {
                mistakes.add(
                        new Mistakes.Mistake(
                                number,
                                Header.letterOf(i),
                                Mistakes.quote(cells.get(i))
                                        + " is in a column with no heading. If a value before it holds the delimiter, put that value in quotes."));
                return false;
            }
        }
        if (header.delimiter() == ',' && cells.size() > header.headings().size()) {
            for (Column column : List.of(Column.PRICE, Column.TOTAL)) {
                int next = header.positions().getOrDefault(column, cells.size()) + 1;
                String joined = next < cells.size() ? cells.get(next - 1) + "," + cells.get(next) : "";
                if (joined.matches("\\d+,\\d{1,3}(\\.\\d+)?")) {
                    mistakes.add(
                            number,
                            column,
                            "The row has more cells than the header, so " + Mistakes.quote(joined)
                                    + " could be one number or two. Put it in quotes, or remove the extra comma.");
                    return false;
                }
            }
        }
        return true;
    }

    private <T> @Nullable T value(List<String> cells, int number, Column column, Function<String, T> reader) {
        String cell = header.cell(cells, column);
        if (cell.indexOf(Records.UNDECODABLE) >= 0) {
            mistakes.add(
                    number,
                    column,
                    Mistakes.Code.WRONG_CHARSET,
                    Mistakes.quote(cell) + " holds bytes that are not " + charset
                            + ". Name the file's charset, as in \"text/csv; charset=windows-1252\", or save it as UTF-8.");
            return null;
        }
        try {
            return cell.isEmpty() ? null : reader.apply(cell);
        } catch (RefusedException refused) {
            mistakes.add(number, column, refused.refusal().detail());
            return null;
        }
    }

    private String firstUseOf(String sku, int number) {
        Integer first = rowByKey.putIfAbsent(Inputs.keyOf(sku), number);
        if (first != null) {
            throw Inputs.invalid(sku + " is in row " + first + " too. Letter case does not tell SKUs apart.");
        }
        return sku;
    }

    private static String id(String field, String cell) {
        String id = KEPT_AS_TEXT.matcher(cell).replaceFirst("$1$2");
        if (SCIENTIFIC.matcher(id).matches()) {
            throw Inputs.invalid(
                    Mistakes.quote(id)
                            + " is a long number that a spreadsheet has rounded. Format the column as text, and enter it again.");
        }
        return Inputs.id(field, id);
    }
}
