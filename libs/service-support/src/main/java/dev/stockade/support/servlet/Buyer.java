package dev.stockade.support.servlet;

import java.util.List;

/** {@code passedSales} are the keys of the sales for which this call has shown a pass. */
public record Buyer(String id, List<String> passedSales) {}
