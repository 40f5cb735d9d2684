package dev.stockade.support;

import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;

/** Keeps text as text in a spreadsheet, in a way that an import can undo. */
public final class Cells {
    private static final String FORMULA = "[\\s\\p{Z}\"]*+[-=+@－＝＋＠]";
    private static final String MONTH = "jan(?:uary)?|feb(?:ruary)?|mar(?:ch)?|apr(?:il)?|may|june?|july?|aug(?:ust)?"
            + "|sep(?:t|tember)?|oct(?:ober)?|nov(?:ember)?|dec(?:ember)?";

    /** What a spreadsheet would run, or turn into a number, date or truth value; and our own mark, so it can be undone. */
    private static final Pattern NOT_TEXT = Pattern.compile(
            FORMULA + ".*|'.*|true|false|(?=.*\\d)(?:[-+\\d\\s.,:/()%\\p{Sc}]|(?<=[\\d.,])e|" + MONTH + ")++",
            Pattern.CASE_INSENSITIVE | Pattern.DOTALL);

    /** Where the list separator is a semicolon, a spreadsheet starts a cell after one, whatever the quotes say. */
    private static final Pattern FORMULA_AFTER_SEMICOLON = Pattern.compile(";(?='*+" + FORMULA + ")");

    private static final Pattern MARK_AFTER_SEMICOLON = Pattern.compile(";'(?='*+" + FORMULA + ")");

    private Cells() {}

    public static String text(@Nullable String value) {
        if (value == null) {
            return "";
        }
        String cell = FORMULA_AFTER_SEMICOLON.matcher(value).replaceAll(";'");
        return NOT_TEXT.matcher(value).matches() ? "'" + cell : cell;
    }

    /** Undoes {@link #text}. An apostrophe that it would not have put there stays, as in "'Tis the season". */
    public static String unmarked(String cell) {
        String value = MARK_AFTER_SEMICOLON.matcher(cell).replaceAll(";");
        return value.startsWith("'") && NOT_TEXT.matcher(value.substring(1)).matches() ? value.substring(1) : value;
    }

    public static String trim(String cell) {
        int start = 0;
        int end = cell.length();
        while (start < end && isPadding(cell.charAt(start))) {
            start++;
        }
        while (start < end && isPadding(cell.charAt(end - 1))) {
            end--;
        }
        return cell.substring(start, end);
    }

    /** Text pasted from a web page brings no-break and zero-width spaces, which strip() leaves. */
    private static boolean isPadding(char c) {
        return Character.isWhitespace(c) || Character.isSpaceChar(c) || c == '\u200B' || c == '\uFEFF';
    }
}
