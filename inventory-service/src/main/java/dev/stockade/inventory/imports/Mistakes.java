package dev.stockade.inventory.imports;

import java.util.ArrayList;
import java.util.List;
import org.jspecify.annotations.Nullable;

/** What is wrong with a file. All are counted, and the first hundred by row are kept. */
final class Mistakes {

    /** The mistakes whose detail advises a change to the request. A page points to its own controls instead. */
    enum Code {
        NO_HEADER,
        TRANSLATED,
        WRONG_CHARSET,
        TOTAL_DIFFERS
    }

    record Mistake(
            int row, @Nullable String column, @Nullable Code code, String detail) {
        Mistake(int row, @Nullable String column, String detail) {
            this(row, column, null, detail);
        }
    }

    /** Ends an import, and rolls back whatever it had written. */
    static final class InvalidImportException extends RuntimeException {

        private final transient List<Mistake> first;

        private InvalidImportException(String detail, List<Mistake> first) {
            super(detail, null, false, false);
            this.first = first;
        }

        List<Mistake> first() {
            return first;
        }
    }

    static final int MAX_KEPT = 100;
    private static final int MAX_QUOTED = 40;

    private final List<Mistake> first = new ArrayList<>();
    private int count;

    void add(int row, Column column, String detail) {
        add(new Mistake(row, column.title(), detail));
    }

    void add(int row, Column column, Code code, String detail) {
        add(new Mistake(row, column.title(), code, detail));
    }

    void add(Mistake mistake) {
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

    int count() {
        return count;
    }

    void requireNone() {
        if (count > 0) {
            throw refusal();
        }
    }

    /** For a mistake after which the rest of the file cannot be read. */
    InvalidImportException endWith(int row, @Nullable Code code, String detail) {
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
    static String quote(String cell) {
        return cell.codePointCount(0, cell.length()) <= MAX_QUOTED
                ? '"' + cell + '"'
                : '"' + cell.substring(0, cell.offsetByCodePoints(0, MAX_QUOTED)) + "…\"";
    }
}
