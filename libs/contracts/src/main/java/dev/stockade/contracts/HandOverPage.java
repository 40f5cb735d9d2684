package dev.stockade.contracts;

import java.util.Map;

/** Some of what release 0.1 kept in the ledger, as a JSON array for each kind of row. {@code last} is where to read on. */
public record HandOverPage(Map<String, String> rowsByKind, long last) {}
