package dev.stockade.inventory.imports;

/** Turns the rows of one {@link Format} into products and listings. */
interface FormatReader {
    void read(Sheet.Line line);

    /** Asked once, after the last row. */
    Contents contents();
}
