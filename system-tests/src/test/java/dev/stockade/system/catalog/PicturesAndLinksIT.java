package dev.stockade.system.catalog;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import dev.stockade.system.Answer;
import dev.stockade.system.Caller;
import dev.stockade.system.Operator;
import dev.stockade.system.Pictures;
import dev.stockade.system.RunningShop;
import java.io.IOException;
import java.net.URI;
import java.util.List;
import java.util.Map;
import javax.imageio.ImageIO;
import org.junit.jupiter.api.Test;

class PicturesAndLinksIT {
    private final RunningShop shop = RunningShop.shared();
    private final Operator operator = shop.client().operator();
    private final Caller visitor = shop.client().visitor();

    @Test
    void aCrowdGetsEachSizeOfAPictureForOneRead() throws IOException {
        byte[] photo = Pictures.of("jpeg", 2000, 1000);
        String url = operator.upload(photo);
        assertThat(operator.upload(photo)).isEqualTo(url);
        double before = reads();

        for (int buyer = 0; buyer < 10; buyer++) {
            for (var size : Map.of(".", 1600, "-800.", 800, "-400.", 400).entrySet()) {
                var address =
                        URI.create(shop.url() + url.replace(".", size.getKey())).toURL();
                assertThat(ImageIO.read(address).getWidth()).isEqualTo(size.getValue());
            }
        }

        await().untilAsserted(() -> assertThat(reads() - before).isEqualTo(3));
        Answer head = visitor.send("HEAD", url, null);
        assertThat(head.header("Cache-Control")).contains("immutable");
        assertThat(head.header("Content-Type")).isEqualTo("image/jpeg");
        Answer missing = visitor.get("/pictures/" + "0".repeat(32) + ".jpg");
        assertThat(missing.status() + missing.header("Cache-Control")).isEqualTo("404");
    }

    @Test
    void whatIsNoPictureIsRefused() {
        Caller png = operator.http().withHeader("Content-Type", "image/png");

        png.post("/api/admin/pictures", "<svg/>").expect(400, "INVALID_REQUEST");
        png.withHeader("Content-Type", "image/gif")
                .post("/api/admin/pictures", Pictures.of("gif", 9, 9))
                .expect(400, "INVALID_REQUEST");
    }

    @Test
    void aLinkShowsItsTitleAndPictureAsTextUntilBuyersCannotSeeIt() {
        String markup = "\"><script>alert('$1')</script>";
        String escaped = "&quot;&gt;&lt;script&gt;alert(&#39;$1&#39;)&lt;/script&gt;";
        String sale =
                operator.newSale(Map.of("name", markup, "description", "**Warm** " + markup, "heroUrl", "/hero.jpg"));
        String listing = operator.newListing(sale, 1, "9");
        operator.http()
                .patch(
                        "/api/admin/listings/" + listing,
                        Map.of("name", markup, "pictures", List.of("https://example.com/a\"b.jpg")))
                .expect(200);

        assertThat(visitor.get("/sales/" + sale).text())
                .contains("<title>" + escaped + "</title>")
                .contains("\"og:description\" content=\"Warm " + escaped + "\"")
                .contains("\"og:image\" content=\"" + shop.url() + "/hero.jpg\"")
                .doesNotContain("<script>", "noindex");
        for (String path : List.of("/listings/" + listing, "/products/" + listing + "-9")) {
            assertThat(visitor.get(path).text())
                    .contains("\"og:title\" content=\"" + escaped + "\"")
                    .contains("\"og:image\" content=\"https://example.com/a&quot;b.jpg\"");
        }

        operator.http()
                .patch("/api/admin/products/" + listing + "-9", "{\"sale\": null}")
                .expect(200);
        assertThat(visitor.get("/listings/" + listing).text())
                .contains("noindex")
                .doesNotContain("alert");
    }

    private double reads() {
        return shop.management(shop.processes("inventory-service").get(0))
                .get("/actuator/prometheus")
                .text()
                .lines()
                .filter(line ->
                        line.startsWith("http_server_requests_seconds_count") && line.contains("/internal/pictures"))
                .mapToDouble(line -> Double.parseDouble(line.substring(line.lastIndexOf(' '))))
                .sum();
    }
}
