package dev.stockade.inventory.imports;

import dev.stockade.support.RefusedException;
import dev.stockade.support.csv.Mistakes;
import dev.stockade.support.csv.Records;
import java.io.IOException;
import java.nio.charset.Charset;
import java.util.BitSet;
import java.util.Currency;
import java.util.List;
import java.util.function.Consumer;
import java.util.function.Function;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.jspecify.annotations.Nullable;

/** A file's rows under their header, as far as they can be read without the catalogue. */
final class Sheet {
    private final byte[] file;
    private final Charset charset;
    private final Header header;
    private final Numbers numbers;
    private final Mistakes mistakes;
    private final BitSet filled = new BitSet();
    private final BitSet read = new BitSet();

    /** One row. A cell that cannot be read is a mistake, and gives null like a blank one. */
    final class Line {
        private final List<String> cells;
        private final int number;

        private Line(List<String> cells, int number) {
            this.cells = cells;
            this.number = number;
        }

        int number() {
            return number;
        }

        /** Empty where the file has no such column, or the row ends before it. */
        String cell(int position) {
            if (position < 0 || position >= cells.size()) {
                return "";
            }
            read.set(position);
            return cells.get(position);
        }

        String cell(Column column) {
            return cell(header.positionOf(column));
        }

        <T> @Nullable T value(Column column, Function<String, @Nullable T> reader) {
            return value(header.positionOf(column), reader);
        }

        <T> @Nullable T value(int position, Function<String, @Nullable T> reader) {
            String cell = cell(position);
            if (cell.indexOf(Records.UNDECODABLE) >= 0) {
                mistakes.add(
                        new Mistakes.Mistake(
                                number,
                                header.nameOf(position),
                                Mistakes.Code.WRONG_CHARSET,
                                Mistakes.quote(cell) + " holds bytes that are not " + charset
                                        + ". Name the file's charset, as in \"text/csv; charset=windows-1252\", or save it as UTF-8."));
                return null;
            }
            try {
                return cell.isEmpty() ? null : reader.apply(cell);
            } catch (RefusedException refused) {
                mistakes.add(new Mistakes.Mistake(
                        number, header.nameOf(position), refused.refusal().detail()));
                return null;
            }
        }
    }

    private Sheet(byte[] file, Charset charset, Currency currency, Mistakes mistakes) throws IOException {
        this.file = file;
        this.charset = charset;
        this.header = Header.find(file, charset, currency, mistakes);
        this.numbers = new Numbers(currency);
        this.mistakes = mistakes;
    }

    /** What is wrong with the file is added to {@code mistakes}, and what was assumed or skipped to {@code notes}. */
    static Contents read(byte[] file, Charset charset, Currency currency, Mistakes mistakes, Notes notes)
            throws IOException {
        var sheet = new Sheet(file, charset, currency, mistakes);
        Header header = sheet.header;
        sheet.scan(line -> sheet.numbers.learnFrom(line.cell(Column.PRICE)));
        var other = new OtherShop(sheet.numbers, mistakes, notes);
        FormatReader reader = switch (header.format()) {
            case STOCKADE -> new StockadeReader(sheet.numbers, mistakes);
            case SHOPIFY -> new ShopifyReader(header, other, notes);
            case WOOCOMMERCE -> new WooCommerceReader(header, other, notes);
        };
        sheet.scan(line -> {
            if (sheet.fitsHeader(line.cells, line.number)) {
                IntStream.range(0, line.cells.size())
                        .filter(i -> !line.cells.get(i).isEmpty())
                        .forEach(sheet.filled::set);
                reader.read(line);
            }
        });
        if (header.format() != Format.STOCKADE) {
            notes.add(header.row(), Notes.Code.CURRENCY, currency.getCurrencyCode());
        }
        sheet.filled.andNot(sheet.read);
        if (!sheet.filled.isEmpty()) {
            notes.add(
                    header.row(),
                    Notes.Code.COLUMNS_SKIPPED,
                    sheet.filled.stream().mapToObj(header.headings()::get).collect(Collectors.joining(", ")));
        }
        return reader.contents();
    }

    private void scan(Consumer<Line> reader) throws IOException {
        var records = new Records(file, charset, header.delimiter());
        try {
            for (var cells = records.next(); cells != null; cells = records.next()) {
                if (records.number() > header.row()) {
                    reader.accept(new Line(cells, records.number()));
                }
            }
        } catch (Records.BrokenRowException broken) {
            throw mistakes.endWith(records.number(), null, String.valueOf(broken.getMessage()));
        }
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
}
