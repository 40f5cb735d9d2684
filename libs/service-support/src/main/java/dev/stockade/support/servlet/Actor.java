package dev.stockade.support.servlet;

/** Who made a call, as records of changes name them: {@code operator}, {@code staff:EMAIL}, {@code key:NAME} or {@code buyer}. */
public record Actor(String name) {
    public static final String KEY = "key:";
    public static final String STAFF = "staff:";

    public static boolean isKey(String name) {
        return name.startsWith(KEY);
    }
}
