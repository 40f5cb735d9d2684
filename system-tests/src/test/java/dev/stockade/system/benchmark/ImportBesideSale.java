package dev.stockade.system.benchmark;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.time.Duration;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** The largest imports, sent while the hot sale takes all that the machine has. */
final class ImportBesideSale {

    private static final Duration PATIENCE = Duration.ofMinutes(5);

    private ImportBesideSale() {}

    static void measure(BenchmarkShop bench, Settings settings, Report report) throws IOException {
        int rows = settings.scaled(100_000);
        String sale = bench.operator().newSale(Map.of());

        String created = file(rows, "sku,name,price,total,sale", ",Imported product,19.99,100," + sale);
        report.figure(
                "Import of %,d new products beside the hot sale".formatted(rows),
                beside(bench, Checkouts.hot(bench), created, "created", rows));

        String hotSku = bench.operator().newProduct(sale, DirectSql.PLENTY);
        String renamed = file(rows - 1, "sku,name", ",Renamed") + hotSku + ",Renamed";
        report.figure(
                "Import that renames all %,d products of the hot sale".formatted(rows),
                beside(bench, Checkouts.orders(bench, sale, List.of(List.of(hotSku))), renamed, "updated", rows));
    }

    private static String file(int rows, String header, String afterSku) {
        return IntStream.range(0, rows)
                .mapToObj(n -> "imported-" + n + afterSku + "\r\n")
                .collect(Collectors.joining("", header + "\r\n", ""));
    }

    private static String beside(BenchmarkShop bench, Load hot, String file, String outcome, int rows)
            throws IOException {
        var seconds = CompletableFuture.supplyAsync(
                () -> secondsToImport(bench, file, outcome, rows),
                CompletableFuture.delayedExecutor(1, TimeUnit.SECONDS));
        Run run = bench.run(hot, (double) PATIENCE.toSeconds(), seconds);
        var wholeSeconds = run.bySecond().subList(1, Math.max(2, run.bySecond().size() - 1));
        return "%.1f s; meanwhile %,.0f orders/s, %,d in the worst second, %,d failed"
                .formatted(seconds.join(), run.rate(), Collections.min(wholeSeconds), run.answers() - run.successes());
    }

    static double secondsToImport(BenchmarkShop bench, String file, String outcome, int rows) {
        long start = System.nanoTime();
        var result = bench.operator()
                .once(PATIENCE)
                .http()
                .withHeader("Content-Type", "text/csv; charset=utf-8")
                .post("/api/admin/product-imports", file)
                .expect(200);
        assertThat(result.get(outcome).asInt()).isEqualTo(rows);
        return (System.nanoTime() - start) / 1e9;
    }
}
