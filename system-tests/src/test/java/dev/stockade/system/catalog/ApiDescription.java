package dev.stockade.system.catalog;

import static org.assertj.core.api.Assertions.assertThat;

import dev.stockade.system.Answer;
import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.TreeMap;
import java.util.stream.Stream;
import org.yaml.snakeyaml.LoaderOptions;
import org.yaml.snakeyaml.Yaml;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.json.JsonMapper;

/** The OpenAPI description that a shop serves, and as much of JSON Schema as it takes to hold an answer against it. */
final class ApiDescription {

    private final JsonNode root;

    ApiDescription(String yaml) {
        var strict = new LoaderOptions();
        strict.setAllowDuplicateKeys(false);
        root = JsonMapper.shared().valueToTree(new Yaml(strict).load(yaml));
    }

    JsonNode root() {
        return root;
    }

    /** By names like "GET /api/sales/{id}". */
    Map<String, JsonNode> operations() {
        var operations = new TreeMap<String, JsonNode>();
        root.get("paths")
                .forEachEntry((path, item) -> item.forEachEntry((method, operation) -> {
                    if (!method.equals("parameters")) {
                        operations.put(method.toUpperCase(Locale.ROOT) + " " + path, operation);
                    }
                }));
        return operations;
    }

    JsonNode resolve(JsonNode node) {
        return node.has("$ref") ? root.at(node.get("$ref").asString().substring(1)) : node;
    }

    /** Stricter than JSON Schema in one way: a field that is not described is a fault. */
    void check(String operation, Answer answer) {
        JsonNode responses = operations().get(operation).get("responses");
        JsonNode response = resolve(responses.path(answer.status() < 400 ? "" + answer.status() : "default"));
        assertThat(response.isObject())
                .as("%s describes status %d", operation, answer.status())
                .isTrue();
        if (!answer.text().isEmpty()) {
            JsonNode content =
                    response.path("content").path(answer.header("Content-Type").replaceAll(";.*", ""));
            assertThat(content.isObject())
                    .as("%s describes %s", operation, answer.header("Content-Type"))
                    .isTrue();
            check(operation + " ", answer.json(), content.get("schema"));
        }
    }

    private void check(String where, JsonNode value, JsonNode schema) {
        var parts = new ArrayList<>(List.of(schema));
        for (JsonNode part = schema; part.has("$ref"); part = resolve(part)) {
            parts.add(resolve(part));
        }
        for (JsonNode part : parts) {
            if (part.has("type")) {
                assertThat(part.get("type").toString()).as(where).contains(typeOf(value));
            }
            if (part.has("enum")) {
                assertThat(part.get("enum")).as(where).contains(value);
            }
            part.path("required")
                    .forEach(name -> assertThat(value.propertyNames()).as(where).contains(name.asString()));
            if (part.has("items")) {
                value.forEach(item -> check(where + "[]", item, part.get("items")));
            }
        }
        value.forEachEntry((name, field) -> check(
                where + "." + name,
                field,
                parts.stream()
                        .flatMap(part ->
                                Stream.of(part.path("properties").path(name), part.path("additionalProperties")))
                        .filter(JsonNode::isObject)
                        .findFirst()
                        .orElseThrow(() -> new AssertionError(where + "." + name + " is not described"))));
    }

    private static String typeOf(JsonNode value) {
        return value.isIntegralNumber() ? "integer" : value.getNodeType().name().toLowerCase(Locale.ROOT);
    }
}
