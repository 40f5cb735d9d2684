package dev.stockade.gateway.events;

import static org.assertj.core.api.Assertions.assertThat;

import dev.stockade.contracts.ListedProduct;
import dev.stockade.contracts.StockChanges.Level;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class StockBroadcastTest {

    private final StockBroadcast broadcast = new StockBroadcast();
    private final StockBroadcast.Listener listener = broadcast.new Listener();

    @Test
    void aSlowListenerGetsOnlyTheLatestLevel() {
        broadcast.post(List.of(level("a", 9), level("b", 9)));
        assertThat(next().getNow(null)).isEqualTo(events(level("a", 9), level("b", 9)));

        IntStream.of(8, 7, 6).forEach(left -> broadcast.post(List.of(level("a", left))));

        assertThat(next().getNow(null)).isEqualTo("data: {\"sku\":\"a\",\"available\":6,\"state\":\"IN_STOCK\"}\n\n");
    }

    @Test
    void aLevelThatIsReadAgainIsNoEvent() {
        broadcast.post(List.of(level("a", 9)));
        next().join();
        var waiting = next();

        broadcast.post(List.of(level("a", 9)));
        assertThat(waiting).isNotDone();

        broadcast.post(List.of(level("a", 8)));
        assertThat(waiting).isCompletedWithValue(events(level("a", 8)));
    }

    @Test
    void aLargeSaleComesInBoundedChunksWithNothingLeftOut() {
        var levels =
                IntStream.range(0, 1000).mapToObj(n -> level("sku-" + n, n)).toList();
        broadcast.post(levels);

        var chunks = new ArrayList<String>();
        for (var chunk = next(); chunk.isDone(); chunk = next()) {
            chunks.add(chunk.join());
        }

        assertThat(chunks).allMatch(chunk -> chunk.length() < StockBroadcast.CHUNK_CHARACTERS + 100);
        assertThat(String.join("", chunks)).isEqualTo(events(levels.toArray(Level[]::new)));
    }

    @Test
    void aWaitingListenerHearsHeartbeatsAndTheEnd() {
        var first = next();
        broadcast.beat();
        assertThat(first).isCompletedWithValue(StockBroadcast.HEARTBEAT);

        var second = next();
        broadcast.close();
        assertThat(second).isCompletedWithValue(null);
    }

    private CompletableFuture<String> next() {
        return listener.next().toFuture();
    }

    private static Level level(String sku, int available) {
        return new Level(sku, available, ListedProduct.State.IN_STOCK);
    }

    private static String events(Level... levels) {
        return Arrays.stream(levels).map(StockBroadcast::asEvent).collect(Collectors.joining());
    }
}
