package dev.stockade.support.batch;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.awaitility.Awaitility.await;

import dev.stockade.support.Refusal;
import dev.stockade.support.servlet.Deadline;
import io.micrometer.core.instrument.simple.SimpleMeterRegistry;
import java.util.List;
import java.util.Locale;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.concurrent.TimeUnit;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.function.Function;
import java.util.function.Supplier;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;

class BatcherTest {

    private final List<List<String>> batches = new CopyOnWriteArrayList<>();
    private final CompletableFuture<Void> firstBatchMayEnd = new CompletableFuture<>();
    /** An item's key is its first letter. */
    private final Batcher<String, String> batcher = new Batcher<>(
            "test",
            new Batcher.Limits(6, 4, 2, 1),
            item -> List.of(item.substring(0, 1)),
            this::handle,
            new SimpleMeterRegistry());

    @BeforeEach
    void aLoneItemGoesAtOnceAndHoldsTheLine() {
        var unused = enqueue("lone");
        await().until(() -> batches.size() == 1);
        batches.clear();
    }

    @AfterEach
    void close() {
        firstBatchMayEnd.complete(null);
    }

    @Test
    void whatQueuedMeanwhileGoesTogetherWithinTheCaps() {
        assertThat(resultsOf("a1", "a2", "a3", "a4", "a5", "b1")).containsExactly("A1", "A2", "A3", "A4", "A5", "B1");
        assertThat(batches).containsExactly(List.of("a1", "a2", "a3", "a4"), List.of("a5", "b1"));
    }

    @Test
    void aBatchHasABoundedNumberOfKeys() {
        resultsOf("a1", "b1", "a2", "c1");
        assertThat(batches).containsExactly(List.of("a1", "b1", "a2"), List.of("c1"));
    }

    @Test
    void aBadItemFailsAlone() {
        assertThat(resultsOf("a1", "a-poison", "a3", "a4")).containsExactly("A1", "poisoned", "A3", "A4");
    }

    @Test
    void aMissingResultGivesNobodyTheResultOfAnother() {
        assertThat(resultsOf("a1", "a-skipped", "a3"))
                .containsExactly("A1", "A batch did not get one result for each item", "A3");
    }

    @Test
    void anOutageIsNotTriedAgainInPieces() {
        assertThat(resultsOf("a1", "a-outage")).allMatch(result -> result.startsWith("UNAVAILABLE"));
        assertThat(batches).hasSize(1);
    }

    @Test
    void aFullQueueRefusesAtOnce() {
        assertThat(IntStream.range(0, 6).mapToObj(i -> enqueue("a" + i)).toList())
                .noneMatch(CompletableFuture::isDone);
        assertThatThrownBy(() -> enqueue("a7")).hasMessageStartingWith("BUSY");
    }

    @Test
    void anItemPastItsDeadlineIsRefusedAndNeverSent() {
        assertThatThrownBy(() -> batcher.submit("a-late", new Deadline(0))).hasMessageStartingWith("UNAVAILABLE");
        resultsOf("a2");
        assertThat(batches).containsExactly(List.of("a2"));
    }

    @Test
    void aSlowBatcherKeepsAShortQueue() {
        var held = new CompletableFuture<List<String>>();
        var sent = new AtomicInteger();
        Function<List<String>, List<String>> slowThenStuck = batch -> sent.incrementAndGet() > 1
                ? held.join()
                : new CompletableFuture<List<String>>()
                        .completeOnTimeout(batch, 50, TimeUnit.MILLISECONDS)
                        .join();
        var slow = new Batcher<>("slow", slowThenStuck, new SimpleMeterRegistry());
        try {
            Supplier<CompletableFuture<String>> enqueue =
                    () -> slow.enqueue("item", new Deadline(Long.MAX_VALUE), null);
            enqueue.get().join();
            assertThat(enqueue.get()).isNotDone();
            await().until(() -> sent.get() == 2);
            assertThat(Stream.generate(enqueue).limit(128).toList()).noneMatch(CompletableFuture::isDone);
            assertThatThrownBy(enqueue::get).hasMessageStartingWith("BUSY");
        } finally {
            held.cancel(false);
        }
    }

    private List<String> resultsOf(String... items) {
        var results = Stream.of(items)
                .map(item -> enqueue(item).exceptionally(Throwable::getMessage))
                .toList();
        firstBatchMayEnd.complete(null);
        return results.stream().map(CompletableFuture::join).toList();
    }

    private CompletableFuture<String> enqueue(String item) {
        return batcher.enqueue(item, new Deadline(Long.MAX_VALUE), null);
    }

    private List<String> handle(List<String> batch) {
        batches.add(batch);
        firstBatchMayEnd.join();
        if (batch.contains("a-poison")) {
            throw new IllegalStateException("poisoned");
        }
        if (batch.contains("a-outage")) {
            throw Refusal.UNAVAILABLE.raise();
        }
        return batch.stream()
                .filter(item -> !item.equals("a-skipped"))
                .map(item -> item.toUpperCase(Locale.ROOT))
                .toList();
    }
}
