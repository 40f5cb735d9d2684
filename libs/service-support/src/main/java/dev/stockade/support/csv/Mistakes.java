package dev.stockade.support.csv;

import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** What is wrong with a file. All are counted, and the first hundred by row are kept. */
public final class Mistakes {

    /** The mistakes whose detail advises a change to the request. A page points to its own controls instead. */
    public enum Code {
        NO_HEADER,
        TRANSLATED,
        WRONG_CHARSET,
        TOTAL_DIFFERS
    }

    /** A column. */
    public interface Titled {
        String title();
    }

    public record Mistake(
            int row, @Nullable String column, @Nullable Code code, String detail) {
        public Mistake(int row, @Nullable String column, String detail) {
            this(row, column, null, detail);
        }
    }

    /** Ends an import, and rolls back whatever it had written. */
    public static final class InvalidImportException extends RuntimeException {

        private final transient List<Mistake> first;

        private InvalidImportException(String detail, List<Mistake> first) {
            super(detail, null, false, false);
            this.first = first;
        }

        public List<Mistake> first() {
            return first;
        }
    }

    public static final int MAX_KEPT = 100;
    private static final int MAX_QUOTED = 40;

    private final List<Mistake> first = new ArrayList<>();
    private int count;

    public void add(int row, Titled column, String detail) {
        add(new Mistake(row, column.title(), detail));
    }

    public void add(int row, Titled column, Code code, String detail) {
        add(new Mistake(row, column.title(), code, detail));
    }

    public void add(Mistake mistake) {
        count++;
        int place = first.size();
        while (place > 0 && first.get(place - 1).row() > mistake.row()) {
            place--;
        }
        first.add(place, mistake);
        if (first.size() > MAX_KEPT) {
            first.remove(MAX_KEPT);
        }
    }

    public int count() {
        return count;
    }

    public void requireNone() {
        if (count > 0) {
            throw refusal();
        }
    }

    /** For a mistake after which the rest of the file cannot be read. */
    public InvalidImportException endWith(int row, @Nullable Code code, String detail) {
        add(new Mistake(row, null, code, detail));
        return refusal();
    }

    private InvalidImportException refusal() {
        String found = count == 1 ? "1 mistake" : count + " mistakes";
        String listed = count > MAX_KEPT ? "the first " + MAX_KEPT + " are" : "see what is";
        return new InvalidImportException(
                "Nothing was imported. The file has " + found + ": " + listed + " listed in errors.",
                List.copyOf(first));
    }

    /** A cell as a message shows it. */
    public static String quote(String cell) {
        return cell.codePointCount(0, cell.length()) <= MAX_QUOTED
                ? '"' + cell + '"'
                : '"' + cell.substring(0, cell.offsetByCodePoints(0, MAX_QUOTED)) + "…\"";
    }
}
