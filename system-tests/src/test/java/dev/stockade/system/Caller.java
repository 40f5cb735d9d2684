package dev.stockade.system;

import java.io.IOException;
import java.net.URI;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpRequest.BodyPublisher;
import java.net.http.HttpRequest.BodyPublishers;
import java.net.http.HttpResponse.BodyHandlers;
import java.time.Duration;
import java.util.HashMap;
import java.util.Map;
import java.util.concurrent.locks.LockSupport;
import tools.jackson.databind.json.JsonMapper;

/**
 * Sends requests to one address with a set of headers. A body that is a String or byte[] goes as it is, and any other
 * as JSON. Immutable, and safe to share between threads.
 */
public record Caller(String url, Map<String, String> headers, Duration timeout, Duration patience) {

    private static final Duration PAUSE = Duration.ofMillis(200);
    private static final HttpClient HTTP = HttpClient.newBuilder()
            .version(HttpClient.Version.HTTP_1_1)
            .proxy(HttpClient.Builder.NO_PROXY)
            .build();

    /** A caller that sends each request once. */
    public Caller(String url, Map<String, String> headers) {
        this(url, headers, Duration.ofSeconds(30), Duration.ZERO);
    }

    public Caller withHeader(String name, String value) {
        var all = new HashMap<>(headers);
        all.put(name, value);
        return new Caller(url, all, timeout, patience);
    }

    public Caller withToken(String token) {
        return withHeader("Authorization", "Bearer " + token);
    }

    public Caller withKey(String idempotencyKey) {
        return withHeader("Idempotency-Key", idempotencyKey);
    }

    public Caller withTimeout(Duration newTimeout) {
        return new Caller(url, headers, newTimeout, patience);
    }

    /** Repeats a request for this long while the shop {@linkplain Answer#asksToWait asks it to wait}. */
    public Caller withPatience(Duration newPatience) {
        return new Caller(url, headers, timeout, newPatience);
    }

    public Answer get(String path) {
        return send("GET", path, null);
    }

    public Answer post(String path) {
        return send("POST", path, null);
    }

    public Answer post(String path, Object body) {
        return send("POST", path, body);
    }

    public Answer put(String path, Object body) {
        return send("PUT", path, body);
    }

    public Answer patch(String path, Object body) {
        return send("PATCH", path, body);
    }

    public Answer delete(String path) {
        return send("DELETE", path, null);
    }

    public Answer send(String method, String path, Object body) {
        var request =
                HttpRequest.newBuilder(URI.create(url + path)).timeout(timeout).method(method, publisher(body));
        if (body != null) {
            request.header("Content-Type", "application/json");
        }
        headers.forEach(request::setHeader);
        long deadline = System.nanoTime() + patience.toNanos();
        Answer answer = exchange(request.build());
        while (answer.asksToWait() && System.nanoTime() - deadline < 0) {
            LockSupport.parkNanos(PAUSE.toNanos());
            answer = exchange(request.build());
        }
        return answer;
    }

    private static Answer exchange(HttpRequest request) {
        try {
            var response = HTTP.send(request, BodyHandlers.ofString());
            return new Answer(response.statusCode(), response.headers().map(), response.body());
        } catch (IOException e) {
            return new Answer(0, Map.of(), e.toString());
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            return new Answer(0, Map.of(), e.toString());
        }
    }

    private static BodyPublisher publisher(Object body) {
        if (body == null) {
            return BodyPublishers.noBody();
        }
        if (body instanceof byte[] bytes) {
            return BodyPublishers.ofByteArray(bytes);
        }
        return BodyPublishers.ofString(
                body instanceof String text ? text : JsonMapper.shared().writeValueAsString(body));
    }
}
