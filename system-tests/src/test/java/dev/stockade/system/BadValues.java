package dev.stockade.system;

import java.util.List;
import java.util.stream.Stream;

/** For each kind of field, JSON values that the shop must refuse. */
final class BadValues {

    static final List<String> ID =
            strings("", "-first", "two words", "é", "a/b", "{tag}", "a\\u0000", "a\\n", "a".repeat(65));
    static final List<String> TIME = strings(
            "", "soon", "2030-01-01T10:00:00", "2030-01-01", "2030-02-30T10:00:00Z", "+999999999-01-01T00:00:00Z");
    static final List<String> FLAG = List.of("1", "\"true\"", "[]", "{}");

    private BadValues() {}

    static List<String> text(int maxLength) {
        return strings("", "a\\u0000b", "a\\nb", "half a pair \\ud83d", "a".repeat(maxLength + 1));
    }

    static List<String> number(long min, long max) {
        return List.of(
                Long.toString(min - 1),
                Long.toString(max + 1),
                // What is 1 once it has been cut down to an int or a long.
                "18446744073709551617",
                max < Integer.MAX_VALUE ? "4294967297" : "9223372036854775808",
                "1.5",
                "1e400",
                "\"1\"",
                "true",
                "[1]");
    }

    static List<String> orNull(List<String> values) {
        return Stream.concat(values.stream(), Stream.of("null")).toList();
    }

    private static List<String> strings(String... texts) {
        return Stream.concat(Stream.of(texts).map(text -> '"' + text + '"'), Stream.of("7", "true", "[]", "{}"))
                .toList();
    }
}
