package dev.stockade.gateway.edge;

import static org.assertj.core.api.Assertions.assertThat;

import dev.stockade.gateway.identity.Caller;
import dev.stockade.support.Trace;
import java.time.Instant;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import reactor.core.publisher.Sinks;

class BulkheadTest {
    private final Bulkhead bulkhead = new Bulkhead(8);
    private final Sinks.One<String> answer = Sinks.one();

    @Test
    void oneBuyerGetsAQuarterAndAllTogetherNoMoreThanTheWhole() {
        assertThat(Stream.of("a", "a", "a", "b", "b", "c", "c", "d", "d", "e").map(this::admits))
                .containsExactly(true, true, false, true, true, true, true, true, true, false);

        answer.tryEmitValue("done").orThrow();
        assertThat(admits("a")).isTrue();
    }

    private boolean admits(String buyerId) {
        var call = new Call(Trace.start(), new Caller.SignedInBuyer(buyerId, Instant.MAX), List.of());
        return !bulkhead.run(call, answer::asMono).toFuture().isCompletedExceptionally();
    }
}
