package dev.stockade.system.benchmark;

import static org.assertj.core.api.Assertions.assertThat;

import dev.stockade.launcher.process.Commands;
import dev.stockade.system.ShopClient;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.GeneralSecurityException;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.concurrent.CompletableFuture;
import tools.jackson.databind.json.JsonMapper;

/** The load generator. Each connection sends its next request when it has the last one's answer. */
final class Wrk {

    record Counts(double seconds, double cpuSeconds, Map<Integer, Long> statuses, List<Long> bySecond) {}

    static final int CONNECTIONS = 128;

    private static final Path SCRIPT = Path.of("src/test/resources/benchmark/load.lua");
    private static final int SECONDS_TO_DRAIN = 20;

    private final Path folder;
    private final Credentials credentials;
    private long buyersUsed;

    Wrk(Path folder, Credentials credentials) throws IOException {
        this.folder = folder;
        this.credentials = credentials;
        for (var sender : Load.Sender.values()) {
            Files.write(folder.resolve(sender.name()), credentials.tokensOf(sender));
        }
    }

    void usePassesFor(String sale) throws IOException {
        try {
            Files.write(folder.resolve(Load.Sender.BUYERS_WITH_PASSES.name()), credentials.withPassesFor(sale));
        } catch (GeneralSecurityException e) {
            throw new IllegalStateException(e);
        }
    }

    /** Sends for {@code seconds}, or until {@code enough} completes. Buyers take up where the last run left off. */
    Counts send(Load load, int connections, double seconds, CompletableFuture<?> enough) throws IOException {
        String run = ShopClient.unique("run");
        Path requests = Files.write(
                folder.resolve(run + ".requests"),
                load.requests().stream()
                        .map(request -> request.method() + " " + request.path() + "\t" + request.body())
                        .toList());
        Path stopFile = folder.resolve(run);
        var unused = enough.whenComplete((result, failure) -> stopFile.toFile().mkdir());

        var command = new ArrayList<>(List.of("wrk", "--threads=1", "--connections=" + connections));
        command.add("--duration=" + ((int) seconds + SECONDS_TO_DRAIN));
        command.add("--script=" + SCRIPT);
        command.add("--header=Content-Type: application/json");
        if (load.sender() == Load.Sender.SERVICE) {
            command.add("--header=Stockade-Internal-Token: " + credentials.internalToken());
        }
        command.addAll(List.of(load.url(), "--", requests.toString()));
        command.addAll(List.of(folder.resolve(load.sender().name()).toString(), Long.toString(buyersUsed), run));
        command.addAll(List.of(Double.toString(seconds), Long.toString(load.most()), stopFile.toString()));

        String output = Commands.run(command);
        Files.delete(requests);
        assertThat(output).as("wrk's output, once every request has its answer").contains("bySecond");
        var counts = JsonMapper.shared().readValue(output.substring(output.indexOf('{')), Counts.class);
        if (load.sender() == Load.Sender.BUYERS || load.sender() == Load.Sender.BUYERS_WITH_PASSES) {
            counts.statuses().values().forEach(answers -> buyersUsed += answers);
        }
        return counts;
    }
}
