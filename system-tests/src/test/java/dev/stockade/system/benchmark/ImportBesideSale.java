package dev.stockade.system.benchmark;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.time.Duration;
import java.util.Collections;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.TimeUnit;
import java.util.stream.Collectors;
import java.util.stream.IntStream;

/** The largest import, sent while the hot sale takes all that the machine has. */
final class ImportBesideSale {

    private static final Duration PATIENCE = Duration.ofMinutes(5);

    private ImportBesideSale() {}

    static void measure(Rig rig, Settings settings, Report report) throws IOException {
        int rows = settings.scaled(100_000);
        String sale = rig.operator().newSale(Map.of());
        String file = IntStream.range(0, rows)
                .mapToObj(n -> "imported-" + n + ",Imported product " + n + ",19.99,100," + sale + "\r\n")
                .collect(Collectors.joining("", "sku,name,price,total,sale\r\n", ""));
        Load hot = Checkouts.hot(rig);
        var seconds = CompletableFuture.supplyAsync(
                () -> secondsToImport(rig, file, rows), CompletableFuture.delayedExecutor(1, TimeUnit.SECONDS));
        Run run = rig.run(hot, (double) PATIENCE.toSeconds(), seconds);
        var wholeSeconds = run.bySecond().subList(1, run.bySecond().size() - 1);
        report.figure("Import of %,d rows beside the hot sale".formatted(rows), "%.1f s".formatted(seconds.join()));
        report.figure(
                "Hot orders during the import",
                "%,.0f/s; %,d in the worst second; %,d failed"
                        .formatted(run.rate(), Collections.min(wholeSeconds), run.answers() - run.successes()));
    }

    private static double secondsToImport(Rig rig, String file, int rows) {
        long start = System.nanoTime();
        var result = rig.operator()
                .once(PATIENCE)
                .http()
                .withHeader("Content-Type", "text/csv; charset=utf-8")
                .post("/api/admin/product-imports", file)
                .expect(200);
        assertThat(result.get("created").asInt()).isEqualTo(rows);
        return (System.nanoTime() - start) / 1e9;
    }
}
