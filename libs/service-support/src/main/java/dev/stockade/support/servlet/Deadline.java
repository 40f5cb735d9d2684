package dev.stockade.support.servlet;

/** When the gateway stops waiting. Work that has not begun by then is dropped: its caller has been told to retry. */
public record Deadline(long epochMillis) {

    public long millisLeft() {
        return epochMillis - System.currentTimeMillis();
    }
}
