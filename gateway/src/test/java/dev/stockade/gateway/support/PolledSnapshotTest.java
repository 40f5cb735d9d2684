package dev.stockade.gateway.support;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.awaitility.Awaitility.await;

import dev.stockade.support.Loop;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.CopyOnWriteArrayList;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import reactor.core.publisher.Mono;

class PolledSnapshotTest {

    private static final Duration NEVER = Duration.ofHours(1);

    private final List<CompletableFuture<String>> reads = new CopyOnWriteArrayList<>();

    @Test
    void aCrowdSharesOneReadThatBeganAfterItAskedAndTheOverflowIsRefused() {
        var snapshot = new PolledSnapshot<>(new PolledSnapshot.Pace(NEVER, Duration.ofMillis(1), NEVER), this::read);
        Loop loop = snapshot.loop("snapshot");
        loop.start();
        await().until(() -> reads.size() == 1);

        var crowd = Stream.generate(() -> snapshot.next().toFuture()).limit(512).toList();
        assertThatThrownBy(() -> snapshot.next().block()).hasMessageStartingWith("BUSY");
        reads.get(0).complete("read before they asked");
        await().until(() -> reads.size() == 2);
        reads.get(1).complete("fresh");

        assertThat(crowd).extracting(CompletableFuture::join).containsOnly("fresh");
        loop.stop();
        assertThat(reads).hasSize(2);
    }

    @Test
    void aWaitIsBounded() {
        var snapshot = new PolledSnapshot<>(new PolledSnapshot.Pace(NEVER, NEVER, Duration.ofMillis(10)), this::read);

        assertThatThrownBy(() -> snapshot.next().block()).hasMessageStartingWith("UNAVAILABLE");
    }

    private Mono<String> read() {
        var read = new CompletableFuture<String>();
        reads.add(read);
        return Mono.fromFuture(read);
    }
}
