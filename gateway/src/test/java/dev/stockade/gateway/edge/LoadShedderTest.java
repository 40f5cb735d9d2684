package dev.stockade.gateway.edge;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.ArrayDeque;
import java.util.Queue;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;

class LoadShedderTest {

    private final Queue<Runnable> tasks = new ArrayDeque<>();
    private final LoadShedder shedder = new LoadShedder(tasks::add);

    @Test
    void aLoopThatKeepsUpRefusesNobody() {
        assertThat(IntStream.of(64, 64, 1, 64).map(this::servedInAPassOf)).containsExactly(64, 64, 1, 64);
    }

    @Test
    void aBurstIsServedButAStandingQueueIsRationedUntilItHasGone() {
        assertThat(IntStream.of(500, 500, 65, 40, 40).map(this::servedInAPassOf))
                .containsExactly(500, 16, 16, 16, 40);
    }

    private int servedInAPassOf(int calls) {
        int served = (int) IntStream.range(0, calls)
                .filter(call -> shedder.hasTimeForAnother())
                .count();
        assertThat(tasks).hasSize(1);
        tasks.remove().run();
        return served;
    }
}
