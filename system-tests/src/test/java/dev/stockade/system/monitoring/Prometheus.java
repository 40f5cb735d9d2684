package dev.stockade.system.monitoring;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.stockade.launcher.process.Child;
import dev.stockade.launcher.process.Ports;
import dev.stockade.system.Caller;
import dev.stockade.system.RunningShop;
import java.io.IOException;
import java.net.URLEncoder;
import java.nio.file.Files;
import java.nio.file.Path;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.regex.Pattern;
import tools.jackson.databind.JsonNode;

/** The prometheus on the PATH, with Compose's configuration and rules, scraping each process of a shop each second. */
final class Prometheus implements AutoCloseable {

    private static final Path FILES = RunningShop.ROOT.resolve("infra/prometheus");
    private static final Pattern TARGETS = Pattern.compile("\\[\"([a-z-]+?)(-\\d)?:8081.*]");

    private final long started = Instant.now().getEpochSecond();
    private final Child process;
    private final Caller api;

    Prometheus(RunningShop shop, Path folder) throws IOException {
        String config = TARGETS.matcher(Files.readString(FILES.resolve("prometheus.yml")))
                .replaceAll(job -> shop.processes(job.group(1)).stream()
                        .map(instance -> '"' + Ports.LOOPBACK + ":" + instance.managementPort() + '"')
                        .toList()
                        .toString());
        Files.writeString(folder.resolve("prometheus.yml"), config.replaceAll("_interval: \\w+", "_interval: 1s"));
        Files.copy(FILES.resolve("alerts.yml"), folder.resolve("alerts.yml"));
        String address = Ports.LOOPBACK + ":" + Ports.free();
        var command = new ProcessBuilder(
                "prometheus",
                "--config.file=prometheus.yml",
                "--storage.tsdb.path=data",
                "--web.listen-address=" + address);
        process =
                new Child("prometheus", command.directory(folder.toFile()), folder.resolve("log"), Child.Signals.USUAL);
        api = new Caller("http://" + address, Map.of());
        process.start();
        process.await("get ready", () -> api.get("/-/ready").status() == 200);
    }

    /** Every number that the query has given since the start. NaN, which a panel shows as a gap, is left out. */
    List<Double> values(String query) {
        String path = "/api/v1/query_range?step=1&start=%d&end=%d&query=%s"
                .formatted(started, Instant.now().getEpochSecond(), URLEncoder.encode(query, UTF_8));
        return api.get(path).expect(200).findValues("values").stream()
                .flatMap(JsonNode::valueStream)
                .map(sample -> sample.get(1).asString())
                .filter(value -> !value.matches("NaN|.Inf"))
                .map(Double::valueOf)
                .toList();
    }

    List<String> alertQueries() {
        return api.get("/api/v1/rules").expect(200).findValuesAsString("query");
    }

    @Override
    public void close() {
        process.kill();
    }
}
