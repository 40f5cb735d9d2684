package dev.stockade.support.csv;

import dev.stockade.support.Cells;
import dev.stockade.support.Inputs;
import dev.stockade.support.Refusal;
import java.io.BufferedReader;
import java.io.ByteArrayInputStream;
import java.io.FilterReader;
import java.io.IOException;
import java.io.InputStream;
import java.io.InputStreamReader;
import java.io.UncheckedIOException;
import java.nio.charset.Charset;
import java.util.Iterator;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import org.apache.commons.csv.CSVFormat;
import org.apache.commons.csv.CSVRecord;
import org.jspecify.annotations.Nullable;

/** A file's rows as trimmed cells, numbered as a spreadsheet numbers them: a line break inside quotes starts no row. */
public final class Records {

    /** The row cannot be told from the next, so nothing after it can be read. */
    public static final class BrokenRowException extends Exception {
        BrokenRowException(String detail) {
            super(detail, null, false, false);
        }
    }

    /** What the decoder puts in the place of bytes that are not of the charset. */
    public static final char UNDECODABLE = '\uFFFD';

    public static final List<Character> DELIMITERS = List.of(',', ';', '\t');

    /** As many as Excel has. */
    private static final int MAX_COLUMNS = 16_384;

    private static final Pattern SCIENTIFIC = Pattern.compile("\\d(?:[.,]\\d+[Ee][+-]?|[Ee]\\+)\\d+");

    /** The two ways in which people stop a spreadsheet from dropping an id's zeros: ="007" and '007. */
    private static final Pattern KEPT_AS_TEXT = Pattern.compile("^=\"(.*)\"$|^'(.*)$");

    /** Without a bound, 20 MiB of commas would be twenty million cells in memory. */
    private static final int MAX_ROW_CHARACTERS = 256 * 1024;

    private final Iterator<CSVRecord> records;
    private int charactersInRow;
    private int number;

    public Records(byte[] file, Charset charset, char delimiter) throws IOException {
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
    public int number() {
        return number;
    }

    /** The next row that is not empty; null at the end. */
    public @Nullable List<String> next() throws BrokenRowException {
        try {
            while (true) {
                number++;
                charactersInRow = 0;
                if (!records.hasNext()) {
                    return null;
                }
                var cells = records.next().stream().map(Cells::trim).toList();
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

    public static byte[] bytesOf(InputStream body) throws IOException {
        byte[] file = body.readNBytes(Inputs.MAX_IMPORT_BYTES + 1);
        if (file.length > Inputs.MAX_IMPORT_BYTES) {
            throw Refusal.LARGE_IMPORT.raise();
        }
        return file;
    }

    /** The first rows, by their numbers, in which to look for a header. */
    public Map<Integer, List<String>> first(int most) {
        var rows = new LinkedHashMap<Integer, List<String>>();
        try {
            int seen = 0;
            for (var cells = next(); cells != null && seen++ < most; cells = next()) {
                if (cells.size() <= MAX_COLUMNS) {
                    rows.put(number(), cells);
                }
            }
        } catch (BrokenRowException e) {
            // Quoted cells look broken under any delimiter but their own. A row that is broken under that too is
            // reported when the rows are read.
        }
        return rows;
    }

    /** A cell that holds a SKU, an id or a number that is no amount, without the marks that keep it as text. */
    public static String bare(String cell) {
        if (SCIENTIFIC.matcher(cell).matches()) {
            throw Inputs.invalid(
                    Mistakes.quote(cell)
                            + " is a long number that a spreadsheet has rounded. Format the column as text, and enter it again.");
        }
        return KEPT_AS_TEXT.matcher(cell).replaceFirst("$1$2");
    }
}
