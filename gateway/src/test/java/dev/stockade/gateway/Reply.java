package dev.stockade.gateway;

import java.net.http.HttpResponse;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.json.JsonMapper;

record Reply(HttpResponse<String> response) {

    int status() {
        return response.statusCode();
    }

    String header(String name) {
        return String.join(",", response.headers().allValues(name));
    }

    JsonNode json() {
        return JsonMapper.shared().readTree(header("Content-Type").contains("json") ? response.body() : "{}");
    }

    String text(String field) {
        return json().path(field).asString("");
    }

    /** Such as "200" or "403 FORBIDDEN". */
    String outcome() {
        return (status() + " " + text("code")).strip();
    }
}
