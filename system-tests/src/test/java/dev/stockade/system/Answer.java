package dev.stockade.system;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import java.util.Map;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.json.JsonMapper;
import tools.jackson.databind.node.MissingNode;

/** An HTTP answer. Status 0 means that none came, and the text then says why. Header names ignore case. */
public record Answer(int status, Map<String, List<String>> headers, String text) {

    public String header(String name) {
        return String.join(",", headers.getOrDefault(name, List.of()));
    }

    public JsonNode json() {
        return header("Content-Type").contains("json") ? JsonMapper.shared().readTree(text) : MissingNode.getInstance();
    }

    /** A problem's code, or the empty string. */
    public String code() {
        return json().path("code").asString("");
    }

    /** The problem's code, or else the status. */
    public String outcome() {
        return code().isEmpty() ? Integer.toString(status) : code();
    }

    /** Whether the shop said to send the same request again later. */
    public boolean asksToWait() {
        return status == 429 || status == 503;
    }

    /** Asserts the status, and gives the body. */
    public JsonNode expect(int expected) {
        assertThat(status).as(() -> "the status of " + text).isEqualTo(expected);
        return json();
    }

    public JsonNode expect(int expectedStatus, String expectedCode) {
        assertThat(status + " " + code()).as(text).isEqualTo(expectedStatus + " " + expectedCode);
        return json();
    }
}
