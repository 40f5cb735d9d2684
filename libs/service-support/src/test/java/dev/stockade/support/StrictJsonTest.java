package dev.stockade.support;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.catchThrowableOfType;

import java.util.List;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import tools.jackson.core.JacksonException;
import tools.jackson.databind.json.JsonMapper;

class StrictJsonTest {

    record Line(String sku, Integer quantity) {
        Line {
            Inputs.text("sku", sku, 3);
        }
    }

    record Form(List<Line> lines, Boolean gift) {}

    private final JsonMapper json = StrictJson.configure(JsonMapper.builder()).build();

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            {"lines": [{"sku": "a", "quantity": 1.9}]}           | lines[0].quantity must be a whole number.
            {"lines": [{"sku": "a", "quantity": "1"}]}           | lines[0].quantity must be a whole number.
            {"lines": [{"sku": "a", "quantity": ""}]}            | lines[0].quantity must be a whole number.
            {"lines": [{"sku": "a", "quantity": 1099511627776}]} | lines[0].quantity is out of range.
            {"lines": [{"sku": 7}]}                              | lines[0].sku must be a string.
            {"lines": [{"sku": "abcd"}]}                         | sku must be 1 to 3 characters, and not only spaces.
            {"lines": [{"sku": "\\ud800"}]}                      | sku must not hold a control character or half a surrogate pair.
            {"lines": {}}                                        | lines must be a list.
            {"gift": 1}                                          | gift must be true or false.
            {"gfit": true}                                       | gfit is not a field of this request.
            []                                                   | The body must be one JSON object.
            {} {}                                                | The body must be one JSON object.
            {"gift": true, "gift": false}                        | The body is not well-formed JSON with each field given once.
            {"lines": [                                          | The body is not well-formed JSON with each field given once.
            """)
    void namesWhatIsWrong(String body, String detail) {
        var failure = catchThrowableOfType(JacksonException.class, () -> json.readValue(body, Form.class));
        assertThat(StrictJson.explain(failure)).isEqualTo(ErrorCode.INVALID_REQUEST.because(detail));
    }
}
