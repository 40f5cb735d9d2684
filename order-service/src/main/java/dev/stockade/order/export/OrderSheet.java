package dev.stockade.order.export;

import static dev.stockade.support.Cells.text;

import dev.stockade.contracts.Hold;
import dev.stockade.order.store.Charges;
import dev.stockade.order.store.Order;
import dev.stockade.support.csv.Sheet;
import java.io.IOException;
import java.io.Writer;
import java.math.BigDecimal;
import java.util.Collections;
import java.util.Currency;
import java.util.List;
import java.util.stream.LongStream;
import org.apache.commons.csv.CSVPrinter;
import tools.jackson.databind.json.JsonMapper;

/** Orders as a spreadsheet: a row for each line, so that the amounts add up. */
final class OrderSheet implements Sheet<Order> {

    private static final String HEADER =
            "id,buyerId,status,sku,name,price,quantity,amount,currency,createdAt,expiresAt,"
                    + "paidAt,paymentReference,closedAt,fulfilledAt,fulfilmentReference,metadata,options,returned,shipping,tax,total,refunded";

    private final CSVPrinter printer;

    OrderSheet(Writer out) throws IOException {
        printer = Sheet.start(out, HEADER);
    }

    @Override
    public void add(List<Order> orders) throws IOException {
        for (Order order : orders) {
            int decimals = Currency.getInstance(order.currency()).getDefaultFractionDigits();
            String metadata =
                    order.metadata() == null ? null : JsonMapper.shared().writeValueAsString(order.metadata());
            Charges charges = order.charges();
            // Only in an order's first row, so that these columns add up too.
            List<String> sums = LongStream.of(
                            charges == null ? 0 : charges.shipping(),
                            charges == null ? 0 : charges.tax(),
                            order.total(),
                            order.refunded())
                    .mapToObj(sum -> BigDecimal.valueOf(sum, decimals).toPlainString())
                    .toList();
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
                        order.fulfilment().fulfilledAt(),
                        text(order.fulfilment().fulfilmentReference()),
                        text(metadata),
                        text(line.describeOptions()),
                        line.quantity() - line.kept(),
                        sums.get(0),
                        sums.get(1),
                        sums.get(2),
                        sums.get(3));
                sums = Collections.nCopies(sums.size(), "");
            }
        }
        printer.flush();
    }
}
