package dev.stockade.support;

import static org.assertj.core.api.Assertions.assertThat;

import dev.stockade.support.batch.Batcher;
import dev.stockade.support.servlet.Deadline;
import io.micrometer.core.instrument.simple.SimpleMeterRegistry;
import java.util.List;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.NullAndEmptySource;
import org.junit.jupiter.params.provider.ValueSource;

class TraceTest {

    private static final String ID = "4bf92f3577b34da6a3ce929d0e0e4736";
    private static final String SPAN = "-00f067aa0ba902b7-";
    private static final String PARENT = "00-" + ID + SPAN + "01";

    @AfterEach
    void leave() {
        Trace.leave();
    }

    @ParameterizedTest
    @NullAndEmptySource
    @ValueSource(
            strings = {
                ID,
                PARENT + "-more",
                PARENT + "," + PARENT,
                "ff-" + ID + SPAN + "01",
                "01-" + ID + SPAN + "01more",
                "00-" + ID + SPAN + "0g",
                "00-" + ID + "-0000000000000000-01",
                "00-00000000000000000000000000000000" + SPAN + "01",
                "00-4BF92F3577B34DA6A3CE929D0E0E4736" + SPAN + "01"
            })
    void aMalformedParentIsNoTrace(String parent) {
        assertThat(Trace.parse(parent, "shop=1")).isNull();
    }

    @Test
    void aLaterVersionIsPassedOnAsTheKnownOne() {
        assertThat(Trace.parse("01-" + ID + SPAN + "01-more", "shop=1"))
                .isEqualTo(new Trace(ID, PARENT, "shop=1", Traffic.LIVE));
    }

    @ParameterizedTest
    @ValueSource(strings = {"", "shop=é", "shop=1\n"})
    void aStateThatCannotBeSentIsDropped(String state) {
        assertThat(Trace.parse(PARENT, state)).isEqualTo(new Trace(ID, PARENT, null, Traffic.LIVE));
    }

    @Test
    void aStartedTraceIsValid() {
        Trace started = Trace.start();

        assertThat(Trace.parse(started.parent(), null)).isEqualTo(started);
    }

    @Test
    void aBatchIsSentInItsItemsTrace() {
        Trace trace = Trace.parse(PARENT, "shop=1");
        Trace.enter(trace);

        var batcher = new Batcher<String, List<Object>>(
                "test", items -> List.of(List.of(Trace.inHand(), Trace.current())), new SimpleMeterRegistry());

        assertThat(batcher.submit("item", new Deadline(System.currentTimeMillis() + 30_000)))
                .containsExactly(trace, ID);
    }
}
