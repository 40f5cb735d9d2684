package dev.stockade.order.shipment;

import dev.stockade.support.Inputs;
import dev.stockade.support.RefusedException;
import dev.stockade.support.csv.Mistakes;
import dev.stockade.support.csv.Records;
import java.io.IOException;
import java.nio.charset.Charset;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Optional;

/** Reads orders and their tracking numbers from a label service's file, or from the shop's own export filled in. */
final class TrackingSheet {
    /** {@code order} is the digits of an order's id, or at least its first eight. */
    record Row(int number, String order, Parcel parcel) {}

    /** {@code blank} counts the rows that have no tracking number. */
    record Contents(List<Row> rows, int blank) {}

    private record Header(int row, char delimiter, List<String> cells, int order, int tracking, int url) {}

    private static final int MAX_ROWS = 10_000;
    private static final int ROWS_SEARCHED = 20;

    /** Without case, spaces or punctuation, and the likeliest first. */
    private static final List<String> ORDER =
            List.of("orderid", "ordernumber", "orderno", "order", "orderreference", "订单号", "id");

    private static final List<String> TRACKING = List.of(
            "trackingnumber",
            "trackingno",
            "trackingcode",
            "trackingid",
            "tracking",
            "fulfilmentreference",
            "运单号",
            "快递单号");
    private static final List<String> URL = List.of("trackingurl", "trackinglink");

    private TrackingSheet() {}

    static Contents read(byte[] file, Charset charset, Mistakes mistakes) throws IOException {
        Header header = findHeader(file, charset, mistakes);
        var records = new Records(file, charset, header.delimiter());
        var rows = new ArrayList<Row>();
        int blank = 0;
        try {
            for (var cells = records.next(); cells != null; cells = records.next()) {
                if (records.number() <= header.row() || cells.equals(header.cells())) {
                    continue;
                }
                if (cells.stream().skip(header.cells().size()).anyMatch(cell -> !cell.isEmpty())) {
                    mistakes.add(new Mistakes.Mistake(
                            records.number(),
                            null,
                            "The row has more cells than the header. Put a value that holds the delimiter in quotes."));
                } else if (cell(cells, header.tracking()).isEmpty()) {
                    blank++;
                } else if (rows.size() == MAX_ROWS) {
                    throw mistakes.endWith(
                            records.number(), null, "A file has at most " + MAX_ROWS + " tracking numbers. Split it.");
                } else {
                    rowOf(cells, records.number(), header, mistakes).ifPresent(rows::add);
                }
            }
        } catch (Records.BrokenRowException broken) {
            throw mistakes.endWith(records.number(), null, String.valueOf(broken.getMessage()));
        }
        return new Contents(rows, blank);
    }

    private static Optional<Row> rowOf(List<String> cells, int number, Header header, Mistakes mistakes) {
        int column = header.order();
        try {
            String order =
                    value(cells, column).replaceAll("^#|(…|\\.{3})$|-", "").toLowerCase(Locale.ROOT);
            if (!order.matches("\\p{XDigit}{8,32}")) {
                throw Inputs.invalid(Mistakes.quote(cell(cells, column))
                        + " is not an order's id, nor its first eight or more digits.");
            }
            column = header.tracking();
            String reference = new Parcel(value(cells, column), null).reference();
            column = header.url();
            String url = value(cells, column);
            return Optional.of(new Row(number, order, new Parcel(reference, url.isEmpty() ? null : url)));
        } catch (RefusedException refused) {
            mistakes.add(new Mistakes.Mistake(
                    number, header.cells().get(column), refused.refusal().detail()));
            return Optional.empty();
        }
    }

    private static String value(List<String> cells, int column) {
        String cell = cell(cells, column);
        if (cell.indexOf(Records.UNDECODABLE) >= 0) {
            throw Inputs.invalid(Mistakes.quote(cell) + " is not in the file's charset. Save the file as UTF-8.");
        }
        return Records.bare(cell);
    }

    private static String cell(List<String> cells, int column) {
        return column >= 0 && column < cells.size() ? cells.get(column) : "";
    }

    private static Header findHeader(byte[] file, Charset charset, Mistakes mistakes) throws IOException {
        for (char delimiter : Records.DELIMITERS) {
            for (var row :
                    new Records(file, charset, delimiter).first(ROWS_SEARCHED).entrySet()) {
                var plain = row.getValue().stream()
                        .map(heading -> heading.toLowerCase(Locale.ROOT).replaceAll("[^\\p{L}\\p{N}]", ""))
                        .toList();
                var header = new Header(
                        row.getKey(),
                        delimiter,
                        row.getValue(),
                        position(ORDER, plain),
                        position(TRACKING, plain),
                        position(URL, plain));
                if (header.order() >= 0 && header.tracking() >= 0) {
                    for (int column : new int[] {header.order(), header.tracking()}) {
                        if (plain.lastIndexOf(plain.get(column)) != column) {
                            throw mistakes.endWith(
                                    header.row(),
                                    null,
                                    "There are two columns named "
                                            + Mistakes.quote(header.cells().get(column)) + ". Remove one.");
                        }
                    }
                    return header;
                }
            }
        }
        throw mistakes.endWith(
                1,
                null,
                "Read as " + charset + ", none of the first " + ROWS_SEARCHED
                        + " rows is a header with the columns orderId and trackingNumber. Add one, or save the file as CSV UTF-8.");
    }

    private static int position(List<String> names, List<String> headings) {
        return names.stream()
                .filter(headings::contains)
                .findFirst()
                .map(headings::indexOf)
                .orElse(-1);
    }
}
