package dev.stockade.order.export;

import dev.stockade.order.store.Order;
import java.io.IOException;
import java.io.Writer;
import java.util.List;
import org.apache.commons.csv.CSVFormat;
import org.apache.commons.csv.CSVPrinter;

/** A CSV file that orders are added to, a page at a time. */
interface Sheet {
    void add(List<Order> orders) throws IOException;

    static CSVPrinter start(Writer out, String header) throws IOException {
        out.write('\uFEFF'); // Without it, Excel does not read the file as UTF-8.
        var printer = new CSVPrinter(out, CSVFormat.RFC4180);
        printer.printRecord(List.of(header.split(",", -1)));
        return printer;
    }
}
