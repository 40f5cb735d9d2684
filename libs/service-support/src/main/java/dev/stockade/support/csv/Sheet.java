package dev.stockade.support.csv;

import java.io.IOException;
import java.io.Writer;
import java.util.List;
import java.util.function.Function;
import org.apache.commons.csv.CSVFormat;
import org.apache.commons.csv.CSVPrinter;

/** A CSV file that items are added to, a page at a time. */
public interface Sheet<T> {

    interface Maker<T> {
        Sheet<T> start(Writer out) throws IOException;
    }

    void add(List<T> items) throws IOException;

    /** A sheet with one row for each item. */
    static <T> Maker<T> of(String header, Function<T, List<?>> cells) {
        return out -> {
            CSVPrinter printer = start(out, header);
            return items -> {
                printer.printRecords(items.stream().map(cells));
                printer.flush();
            };
        };
    }

    static CSVPrinter start(Writer out, String header) throws IOException {
        out.write('\uFEFF'); // Without it, Excel does not read the file as UTF-8.
        var printer = new CSVPrinter(out, CSVFormat.RFC4180);
        printer.printRecord(List.of(header.split(",", -1)));
        return printer;
    }
}
