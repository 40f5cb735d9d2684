package dev.stockade.support;

import static org.assertj.core.api.Assertions.assertThat;

import dev.stockade.support.servlet.Deadline;
import java.time.Duration;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class ShopClockTest {

    @AfterEach
    void setItRight() {
        ShopClock.correctBy(System::currentTimeMillis);
    }

    @ParameterizedTest
    @ValueSource(longs = {-3_600_000, 3_600_000})
    void deadlinesFollowTheDatabaseAndNotTheHost(long ahead) {
        ShopClock.correctBy(() -> System.currentTimeMillis() + ahead);

        var deadline = Deadline.in(Duration.ofMinutes(1));

        assertThat(deadline.epochMillis() - System.currentTimeMillis() - ahead).isBetween(30_000L, 90_000L);
        assertThat(deadline.millisLeft()).isBetween(30_000L, 60_000L);
    }
}
