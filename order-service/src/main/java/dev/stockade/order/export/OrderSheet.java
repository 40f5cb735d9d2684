package dev.stockade.order.export;

import static dev.stockade.support.Cells.text;

import dev.stockade.contracts.Hold;
import dev.stockade.order.store.Order;
import java.io.IOException;
import java.io.Writer;
import java.math.BigDecimal;
import java.util.Currency;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import org.apache.commons.csv.CSVFormat;
import org.apache.commons.csv.CSVPrinter;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.json.JsonMapper;

/** Orders as a spreadsheet: a row for each line, so that the amounts add up. */
final class OrderSheet {

    private static final String HEADER =
            "id,buyerId,status,sku,name,price,quantity,amount,currency,createdAt,expiresAt,"
                    + "paidAt,paymentReference,closedAt,fulfilledAt,fulfilmentReference,metadata,options";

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
                        text(metadata),
                        text(describe(line.options())));
            }
        }
        printer.flush();
    }

    private static @Nullable String describe(@Nullable Map<String, String> options) {
        return options == null
                ? null
                : options.entrySet().stream()
                        .map(option -> option.getKey() + ": " + option.getValue())
                        .collect(Collectors.joining(", "));
    }
}
