package dev.stockade.baselines;

import java.util.List;

/** The body of a Stockade checkout, so that every side is sent the same bytes. The baselines serve one line. */
record Purchase(List<Line> lines, long expectedTotal) {

    record Line(String sku, int quantity) {}

    Line line() {
        return lines.get(0);
    }
}
