package dev.stockade.support.servlet;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.Arrays;
import org.junit.jupiter.api.Test;

class IdempotencyKeyTest {

    @Test
    void quotedAndBareAreTheSameKey() {
        assertThat(IdempotencyKey.parse("\"a\\\"b\"")).isEqualTo(IdempotencyKey.parse("a\"b"));
        assertThat(IdempotencyKey.parse('"' + "k".repeat(200) + '"').value()).hasSize(200);
    }

    @Test
    void anEmptyOrLongKeyIsRefused() {
        for (String header : Arrays.asList(null, "", "\"\"", "k".repeat(201))) {
            assertThatThrownBy(() -> IdempotencyKey.parse(header)).hasMessageContaining("Idempotency-Key");
        }
    }
}
