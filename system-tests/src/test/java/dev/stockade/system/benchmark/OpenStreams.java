package dev.stockade.system.benchmark;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;

import java.io.BufferedReader;
import java.io.IOException;
import java.io.InputStreamReader;
import java.net.Socket;
import java.net.URI;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;

/** Many browsers that watch one sale's stock. */
final class OpenStreams {

    private static final int TOTAL = 700;
    private static final int TIMEOUT_MILLIS = 30_000;

    private OpenStreams() {}

    static void measure(BenchmarkShop bench, Settings settings, Report report) throws IOException {
        int count = settings.scaled(5_000);
        String sale = bench.operator().newSale(Map.of());
        String sku = bench.operator().newProduct(sale, TOTAL);
        var gateway = URI.create(bench.shop.url());
        String request = "GET /api/stock-events?sale=" + sale + " HTTP/1.1\r\nHost: " + gateway.getHost() + "\r\n\r\n";
        double heapBefore = bench.liveHeapMebibytes("gateway");
        var streams = new ArrayList<BufferedReader>();
        try {
            for (int i = 0; i < count; i++) {
                var socket = new Socket(gateway.getHost(), gateway.getPort());
                streams.add(new BufferedReader(new InputStreamReader(socket.getInputStream(), UTF_8)));
                socket.setSoTimeout(TIMEOUT_MILLIS);
                socket.getOutputStream().write(request.getBytes(UTF_8));
            }
            awaitAvailable(streams, TOTAL);
            report.figure(
                    "Gateway's live heap with %,d event streams open".formatted(count),
                    "%.0f of 256 MiB; %.0f MiB before".formatted(bench.liveHeapMebibytes("gateway"), heapBefore));
            long start = System.nanoTime();
            bench.operator().adjust(sku, 1, "one more").expect(200);
            awaitAvailable(streams, TOTAL + 1);
            report.figure(
                    "From a change of stock to the last of those streams",
                    "%.0f ms".formatted((System.nanoTime() - start) / 1e6));
        } finally {
            for (var stream : streams) {
                stream.close();
            }
        }
    }

    private static void awaitAvailable(List<BufferedReader> streams, int available) {
        for (var stream : streams) {
            assertThat(stream.lines().anyMatch(line -> line.contains("\"available\":" + available)))
                    .as("an event with %d available, before the stream's end", available)
                    .isTrue();
        }
    }
}
