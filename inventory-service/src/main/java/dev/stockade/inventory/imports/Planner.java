package dev.stockade.inventory.imports;

import static java.util.Objects.requireNonNull;

import dev.stockade.inventory.catalog.Product;
import dev.stockade.inventory.catalog.Products;
import dev.stockade.inventory.catalog.Sales;
import dev.stockade.support.csv.Mistakes;
import dev.stockade.support.sql.Sql;
import java.util.List;
import java.util.Objects;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.springframework.jdbc.core.simple.JdbcClient;
import org.springframework.stereotype.Component;

/** Compares rows with the catalogue, in no transaction and with no lock. */
@Component
record Planner(Products products, Sales sales, ListingPlanner listings, JdbcClient jdbc) {

    private static final Pattern DIGITS = Pattern.compile("\\d+");

    Plan plan(Contents contents, @Nullable String saleOfNewRows, boolean setTotals, Mistakes mistakes) {
        var plan = new Plan();
        List<Row> rows = contents.rows();
        listings.plan(contents.listings(), plan, mistakes);
        for (List<Row> chunk : Plan.chunksOf(rows, Plan.ROWS_PER_STATEMENT)) {
            var existing = products.byKey(chunk.stream().map(Row::key).toList());
            var changing = chunk.stream()
                    .map(row -> row.changing(existing.get(row.key()), saleOfNewRows))
                    .toList();
            var named = sales.byKey(Stream.concat(
                            changing.stream().map(Row::saleKey),
                            existing.values().stream().map(Product::saleKey))
                    .filter(Objects::nonNull)
                    .collect(Collectors.toSet()));
            for (Row row : changing) {
                var difference = new Difference(row, existing.get(row.key()), named);
                difference.check(setTotals, mistakes);
                plan.add(difference);
            }
        }
        findLostZeros(rows, plan, mistakes);
        return plan;
    }

    /** A spreadsheet turns 00123 into 123, which would become a second product with stock of its own. */
    private void findLostZeros(List<Row> rows, Plan plan, Mistakes mistakes) {
        var numeric = plan.rows(Stage.NEW).stream()
                .filter(row -> DIGITS.matcher(row.sku()).matches())
                .collect(Collectors.toMap(Row::sku, Row::number));
        if (numeric.isEmpty()) {
            return;
        }
        var padded =
                rows.stream().map(Row::sku).filter(sku -> sku.startsWith("0")).collect(Collectors.toSet());
        jdbc.sql(
                        "select key, ltrim(key, '0') from product where key >= '0' and key < '1' and ltrim(key, '0') = any(?::text[])")
                .param(Sql.array(numeric.keySet()))
                .query(found -> {
                    String existing = found.getString(1);
                    String sku = found.getString(2);
                    if (!padded.contains(existing)) {
                        mistakes.add(
                                requireNonNull(numeric.get(sku)),
                                Column.SKU,
                                "%s looks like %s without its zeros. Format the column as text. If they are two products, list both."
                                        .formatted(sku, existing));
                    }
                });
    }
}
