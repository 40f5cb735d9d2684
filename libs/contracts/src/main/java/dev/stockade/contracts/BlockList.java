package dev.stockade.contracts;

import java.util.List;

/** {@code version} is new whenever the list is. */
public record BlockList(String version, List<String> buyerIds) {}
