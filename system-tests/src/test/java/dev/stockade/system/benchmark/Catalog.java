package dev.stockade.system.benchmark;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import dev.stockade.system.Pictures;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/** What a crowd reads of a listing, and a merchant's largest file. */
final class Catalog {
    private static final String[] SIZES = {"6", "6.5", "7", "7.5", "8", "8.5", "9", "9.5", "10", "11", "12", "13"};
    private static final int PICTURES = 4;
    private static final int IMPORT_BYTES = 20 * 1024 * 1024;
    private static final int IMPORT_SECONDS = 30;
    private static final String PICTURE_READS = "http_server_requests_seconds_count.*/internal/pictures";
    private static final String SENTENCE = "Made of <b>wool</b> – warm, and light enough for a long day on the hill.";

    /** Made once, so that every round uploads the same, and gets the same addresses. */
    private static final List<byte[]> PHOTOS = Stream.generate(() -> Pictures.of("jpeg", 1600, 1600))
            .limit(PICTURES)
            .toList();

    private Catalog() {}

    static Load listingReads(BenchmarkShop bench) {
        String sale = bench.operator().newSale(Map.of());
        String id = bench.operator().newListing(sale, DirectSql.PLENTY, SIZES);
        var details = Map.of("description", SENTENCE.repeat(10), "pictures", upload(bench));
        bench.operator().http().patch("/api/admin/listings/" + id, details).expect(200);
        var reads = List.of(Load.Request.get("/api/listings/" + id), Load.Request.get("/api/listings?sale=" + sale));
        return new Load(bench.shop.url(), Load.Sender.VISITOR, reads, 200, run -> {});
    }

    static Load pictureReads(BenchmarkShop bench) {
        var reads = upload(bench).stream()
                .map(url -> Load.Request.get(url.replace(".", "-800.")))
                .toList();
        return new Load(
                bench.shop.url(),
                Load.Sender.VISITOR,
                reads,
                200,
                run -> assertThat(databaseReads(bench))
                        .as("reads of a picture from the database, since the start")
                        .isBetween(1.0, (double) PICTURES));
    }

    static void addPictureReads(BenchmarkShop bench, Report report) {
        long served = report.rounds.of(Scenario.PICTURES).stream()
                .mapToLong(Run::successes)
                .sum();
        if (served > 0) {
            report.figure(
                    "Reads from PostgreSQL for %,d downloads of %d pictures".formatted(served, PICTURES),
                    "%.0f".formatted(databaseReads(bench)));
        }
    }

    /** Listings of twelve sizes, each with a description and a picture on every row, and half of them with no SKUs. */
    static void importFromShopify(BenchmarkShop bench, Settings settings, Report report) {
        var file = new StringBuilder(
                "Handle,Title,Body (HTML),Option1 Name,Option1 Value,Variant SKU,Variant Inventory Qty,Variant Price,Image Src,Status\n");
        int bytes = file.length();
        int listings = 0;
        for (String rows = shopifyRows(0);
                (bytes += rows.getBytes(UTF_8).length) <= settings.scaled(IMPORT_BYTES);
                rows = shopifyRows(++listings)) {
            file.append(rows);
        }
        double seconds = ImportBesideSale.secondsToImport(bench, file.toString(), "created", listings * SIZES.length);
        report.figure(
                "Import of a Shopify file of %.0f MiB: %,d products in %,d listings"
                        .formatted(bytes / (double) (1 << 20), listings * SIZES.length, listings),
                "%.1f s; at most %d s, %s"
                        .formatted(seconds, IMPORT_SECONDS, seconds < IMPORT_SECONDS ? "met" : "not met"));
    }

    private static String shopifyRows(int listing) {
        String handle = "shopify-product-" + listing;
        String body =
                "\"<p>%1$s</p><ul>%2$s</ul>\"".formatted(SENTENCE.repeat(6), ("<li>" + SENTENCE + "</li>").repeat(8));
        var rows = new StringBuilder();
        for (String size : SIZES) {
            boolean first = rows.isEmpty();
            rows.append(String.join(
                            ",",
                            handle,
                            first ? "Product " + listing + "," + body + ",Size" : ",,",
                            size,
                            listing % 2 == 0 ? handle + "-" + size : "",
                            "25,129.00",
                            "https://cdn.example.com/s/files/1/0605/9048/9644/files/" + handle + "-" + size
                                    + ".jpg?v=1760646579",
                            first ? "active" : ""))
                    .append('\n');
        }
        return rows.toString();
    }

    private static List<String> upload(BenchmarkShop bench) {
        return PHOTOS.stream().map(bench.operator()::upload).toList();
    }

    private static double databaseReads(BenchmarkShop bench) {
        return bench.shop.metric("inventory-service", PICTURE_READS);
    }
}
