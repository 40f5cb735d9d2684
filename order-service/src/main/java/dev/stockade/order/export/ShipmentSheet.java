package dev.stockade.order.export;

import dev.stockade.contracts.Item;
import dev.stockade.order.store.Delivery;
import dev.stockade.order.store.Order;
import dev.stockade.support.Cells;
import dev.stockade.support.csv.Sheet;
import java.io.IOException;
import java.io.Writer;
import java.util.List;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.apache.commons.csv.CSVPrinter;

/** A row for each parcel, for a label service. The last two columns are blank, for the file to come back with. */
final class ShipmentSheet implements Sheet<Order> {
    private static final String HEADER =
            "orderId,name,line1,line2,city,region,postalCode,country,phone,email,units,contents,trackingNumber,trackingUrl";

    /**
     * These can run as no formula. Marked as text, they would reach the label with an apostrophe. A phone number that starts
     * with a plus is one, since a spreadsheet could only add it up.
     */
    private static final Pattern DIGITS = Pattern.compile("\\+?\\d[\\d /().-]*|\\(\\d[\\d )-]*");

    private final CSVPrinter printer;

    ShipmentSheet(Writer out) throws IOException {
        printer = Sheet.start(out, HEADER);
    }

    @Override
    public void add(List<Order> orders) throws IOException {
        for (Order order : orders) {
            if (order.toShip().isEmpty()) {
                continue;
            }
            printer.print(order.id());
            Delivery to = order.delivery();
            for (String part : to == null
                    ? new String[9]
                    : new String[] {
                        to.name(),
                        to.line1(),
                        to.line2(),
                        to.city(),
                        to.region(),
                        to.postalCode(),
                        to.country(),
                        to.phone(),
                        to.email()
                    }) {
                printer.print(part != null && DIGITS.matcher(part).matches() ? part : Cells.text(part));
            }
            printer.printRecord(
                    order.toShip().stream().mapToInt(Item::quantity).sum(),
                    order.toShip().stream()
                            .map(item -> item.quantity() + " x " + item.sku())
                            .collect(Collectors.joining(", ")),
                    "",
                    "");
        }
        printer.flush();
    }
}
