package dev.stockade.inventory.imports;

import dev.stockade.inventory.catalog.Texts;
import java.io.BufferedReader;
import java.io.ByteArrayInputStream;
import java.io.FilterReader;
import java.io.IOException;
import java.io.InputStreamReader;
import java.io.UncheckedIOException;
import java.nio.charset.Charset;
import java.util.Iterator;
import java.util.List;
import org.apache.commons.csv.CSVFormat;
import org.apache.commons.csv.CSVRecord;
import org.jspecify.annotations.Nullable;

/** A file's rows as trimmed cells, numbered as a spreadsheet numbers them: a line break inside quotes starts no row. */
final class Records {

    /** The row cannot be told from the next, so nothing after it can be read. */
    static final class BrokenRowException extends Exception {
        BrokenRowException(String detail) {
            super(detail, null, false, false);
        }
    }

    /** What the decoder puts in the place of bytes that are not of the charset. */
    static final char UNDECODABLE = '\uFFFD';

    /** Without a bound, 20 MiB of commas would be twenty million cells in memory. */
    private static final int MAX_ROW_CHARACTERS = 256 * 1024;

    private final Iterator<CSVRecord> records;
    private int charactersInRow;
    private int number;

    Records(byte[] file, Charset charset, char delimiter) throws IOException {
        var text = new BufferedReader(new InputStreamReader(new ByteArrayInputStream(file), charset));
        text.mark(1);
        if (text.read() != '\uFEFF') {
            text.reset();
        }
        var counted = new FilterReader(text) {
            @Override
            public int read(char[] buffer, int offset, int length) throws IOException {
                if (charactersInRow > MAX_ROW_CHARACTERS) {
                    throw new IOException("The row is too long");
                }
                int read = super.read(buffer, offset, length);
                charactersInRow += read;
                return read;
            }
        };
        var format = CSVFormat.RFC4180.builder().setDelimiter(delimiter).setIgnoreSurroundingSpaces(true);
        records = format.get().parse(counted).iterator();
    }

    /** The number of the row that was last read, or that could not be. */
    int number() {
        return number;
    }

    /** The next row that is not empty; null at the end. */
    @Nullable
    List<String> next() throws BrokenRowException {
        try {
            while (true) {
                number++;
                charactersInRow = 0;
                if (!records.hasNext()) {
                    return null;
                }
                var cells = records.next().stream().map(Texts::trim).toList();
                if (!cells.stream().allMatch(String::isEmpty)) {
                    return cells;
                }
            }
        } catch (UncheckedIOException malformed) {
            throw new BrokenRowException(
                    charactersInRow > MAX_ROW_CHARACTERS
                            ? "The row is over " + MAX_ROW_CHARACTERS + " characters long. Is a closing quote missing?"
                            : "A cell that starts with a quote must end with one, and a quote inside it must be doubled.");
        }
    }
}
