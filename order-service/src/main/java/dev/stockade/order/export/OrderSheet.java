package dev.stockade.order.export;

import dev.stockade.contracts.Hold;
import dev.stockade.order.store.Order;
import java.io.IOException;
import java.io.Writer;
import java.math.BigDecimal;
import java.util.Currency;
import java.util.List;
import java.util.regex.Pattern;
import org.apache.commons.csv.CSVFormat;
import org.apache.commons.csv.CSVPrinter;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.json.JsonMapper;

/** Orders as a spreadsheet: a row for each line, so that the amounts add up. */
final class OrderSheet {

    private static final String HEADER =
            "id,buyerId,status,sku,name,price,quantity,amount,currency,createdAt,expiresAt,"
                    + "paidAt,paymentReference,closedAt,fulfilledAt,fulfilmentReference,metadata";

    private static final String FORMULA = "[\\s\\p{Z}\"]*+[-=+@－＝＋＠]";
    private static final String MONTH = "jan(?:uary)?|feb(?:ruary)?|mar(?:ch)?|apr(?:il)?|may|june?|july?|aug(?:ust)?"
            + "|sep(?:t|tember)?|oct(?:ober)?|nov(?:ember)?|dec(?:ember)?";

    /** What a spreadsheet would run, or turn into a number, date or truth value; and our own mark, so it can be undone. */
    private static final Pattern NOT_TEXT = Pattern.compile(
            FORMULA + ".*|'.*|true|false|(?=.*\\d)(?:[-+\\d\\s.,:/()%\\p{Sc}]|(?<=[\\d.,])e|" + MONTH + ")++",
            Pattern.CASE_INSENSITIVE | Pattern.DOTALL);

    /** Where the list separator is a semicolon, a spreadsheet starts a cell after one, whatever the quotes say. */
    private static final Pattern FORMULA_AFTER_SEMICOLON = Pattern.compile(";(?=" + FORMULA + ")");

    private final CSVPrinter printer;

    OrderSheet(Writer out) throws IOException {
        out.write('\uFEFF'); // Without it, Excel does not read the file as UTF-8.
        printer = new CSVPrinter(out, CSVFormat.RFC4180);
        printer.printRecord(List.of(HEADER.split(",", -1)));
    }

    void add(List<Order> orders) throws IOException {
        for (Order order : orders) {
            int decimals = Currency.getInstance(order.currency()).getDefaultFractionDigits();
            String metadata =
                    order.metadata() == null ? null : JsonMapper.shared().writeValueAsString(order.metadata());
            for (Hold.Line line : order.lines()) {
                printer.printRecord(
                        order.id(),
                        text(order.buyerId()),
                        order.status(),
                        text(line.sku()),
                        text(line.name()),
                        BigDecimal.valueOf(line.price(), decimals).toPlainString(),
                        line.quantity(),
                        BigDecimal.valueOf((long) line.price() * line.quantity(), decimals)
                                .toPlainString(),
                        order.currency(),
                        order.createdAt(),
                        order.expiresAt(),
                        order.paidAt(),
                        text(order.paymentReference()),
                        order.closedAt(),
                        order.fulfilledAt(),
                        text(order.fulfilmentReference()),
                        text(metadata));
            }
        }
        printer.flush();
    }

    static String text(@Nullable String value) {
        if (value == null) {
            return "";
        }
        String cell = FORMULA_AFTER_SEMICOLON.matcher(value).replaceAll(";'");
        return NOT_TEXT.matcher(value).matches() ? "'" + cell : cell;
    }
}
