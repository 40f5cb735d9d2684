package dev.stockade.support.sql;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import org.junit.jupiter.api.Test;

class ByteLimitTest {
    private static final long THIRD = 350_000;

    @Test
    void aPartEndsWithTheItemThatReachesTheLimit() {
        var sizes = List.of(THIRD, THIRD, THIRD, 9 * THIRD, 1L, 1L);
        assertThat(ByteLimit.BATCH.inParts(sizes, size -> size, part -> List.of(part.size())))
                .containsExactly(3, 1, 2);
    }
}
