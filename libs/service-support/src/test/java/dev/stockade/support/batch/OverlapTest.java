package dev.stockade.support.batch;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.awaitility.Awaitility.await;

import dev.stockade.support.Trace;
import dev.stockade.support.Traffic;
import dev.stockade.support.servlet.Deadline;
import io.micrometer.core.instrument.simple.SimpleMeterRegistry;
import java.time.Duration;
import java.util.Collections;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.stream.Stream;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;

class OverlapTest {
    private static final Deadline NEVER = new Deadline(Long.MAX_VALUE);

    private final List<List<String>> batches = new CopyOnWriteArrayList<>();
    private final CompletableFuture<Void> thaw = new CompletableFuture<>();

    @AfterEach
    void release() {
        thaw.complete(null);
    }

    @Test
    void aBatchThatIsStuckHoldsUpNoLaterItemForLong() {
        var batcher = batcher(Batcher.Limits.GATEWAY);
        var stuck = batcher.enqueue("stuck", NEVER, null);

        assertThat(batcher.enqueue("later", NEVER, null)).succeedsWithin(Duration.ofSeconds(30));
        assertThat(stuck).isNotDone();
    }

    @Test
    void noMoreBatchesAreInFlightThanTheLimitAllows() {
        var batcher = batcher(new Batcher.Limits(2, 1, 1, 2));
        batcher.together(() -> Stream.of("stuck", "stuck")
                .map(item -> batcher.enqueue(item, NEVER, null))
                .toList());
        await().until(() -> batches.size() == 2);

        var queued = batcher.together(() -> Stream.of("a", "b")
                .map(item -> batcher.enqueue(item, NEVER, null))
                .toList());

        assertThatThrownBy(() -> batcher.enqueue("c", NEVER, null)).hasMessageStartingWith("BUSY");
        assertThat(queued).noneMatch(CompletableFuture::isDone);
    }

    @Test
    void itemsThatArriveTogetherLeaveTogether() {
        var batcher = batcher(Batcher.Limits.OVERLAPPING);

        batcher.together(() -> Stream.of("a", "b", "c")
                        .map(item -> batcher.enqueue(item, NEVER, null))
                        .toList())
                .forEach(CompletableFuture::join);

        assertThat(batches).containsExactly(List.of("a", "b", "c"));
    }

    @Test
    void aLiveItemNeitherJoinsNorWaitsForADryRunsBatch() {
        var batcher = batcher(Batcher.Limits.STANDARD);
        Trace dryRun = Trace.start().as(Traffic.DRY_RUN);
        var dry = Stream.of("stuck", "dry")
                .map(item -> batcher.enqueue(item, NEVER, dryRun))
                .toList();

        assertThat(batcher.enqueue("live", NEVER, Trace.start()))
                .succeedsWithin(Duration.ofSeconds(30))
                .isEqualTo("LIVE");
        thaw.complete(null);
        assertThat(dry).map(CompletableFuture::join).containsOnly("DRY_RUN");
    }

    private Batcher<String, String> batcher(Batcher.Limits limits) {
        return new Batcher<>("test", limits, item -> List.of(), this::handle, new SimpleMeterRegistry());
    }

    private List<String> handle(List<String> batch) {
        batches.add(batch);
        if (batch.contains("stuck")) {
            thaw.join();
        }
        return Collections.nCopies(batch.size(), Traffic.current().name());
    }
}
