package dev.stockade.gateway.reads;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.net.URI;
import java.util.Optional;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.junit.jupiter.params.provider.ValueSource;
import org.springframework.http.HttpMethod;
import org.springframework.mock.http.server.reactive.MockServerHttpRequest;

class QuestionTest {

    @ParameterizedTest
    @CsvSource({
        "/api/products?x=1, /api/products?limit=50&x=2&cursor=",
        "/api/products?sale=Drop&limit=007, /api/products?limit=7&sale=%64rop",
        "/api/products/CAP?x=1, /api/products/cap",
        "/api/sales/Drop?limit=1, /api/sales/drop",
        "/api/sales?sale=a, /api/sales",
        "/api/shop?now=1, /api/shop"
    })
    void spellingsOfOneQuestionAreEqual(String one, String other) {
        assertThat(asked(one)).isPresent().isEqualTo(asked(other));
    }

    @ParameterizedTest
    @ValueSource(strings = {"?limit=49", "?sale=drop", "?cursor=Y2Fw", "/cap"})
    void whatChangesTheAnswerIsAnotherQuestion(String rest) {
        assertThat(asked("/api/products" + rest)).isPresent().isNotEqualTo(asked("/api/products"));
    }

    @ParameterizedTest
    @ValueSource(strings = {"?limit=0", "?sale=", "?sale=a&sale=b", "?cursor=!", "/_"})
    void aMalformedOneIsRefusedWithoutAsking(String rest) {
        assertThatThrownBy(() -> asked("/api/products" + rest)).hasMessageStartingWith("INVALID_REQUEST");
    }

    private static Optional<Question> asked(String target) {
        return Question.of(
                MockServerHttpRequest.method(HttpMethod.GET, URI.create(target)).build());
    }
}
