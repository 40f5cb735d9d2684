package dev.stockade.order;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.standardwebhooks.Webhook;
import com.sun.net.httpserver.HttpExchange;
import com.sun.net.httpserver.HttpServer;
import dev.stockade.support.Digests;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.util.Base64;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Queue;
import java.util.Set;
import java.util.UUID;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.ConcurrentLinkedQueue;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.json.JsonMapper;

/** Keeps the webhooks whose signature is right, and answers 500 to those about the buyers it is told to refuse. */
public final class WebhookReceiver {

    public record Attempt(String id, JsonNode body, boolean accepted) {}

    static final String SECRET = "whsec_"
            + Base64.getEncoder().encodeToString(Digests.of(UUID.randomUUID().toString()));

    public final Set<String> refusedBuyers = ConcurrentHashMap.newKeySet();
    private final Queue<Attempt> attempts = new ConcurrentLinkedQueue<>();
    private final HttpServer server;

    WebhookReceiver() {
        try {
            server = HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 64);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        server.createContext("/", this::receive);
        server.start();
    }

    String address() {
        return "http://127.0.0.1:" + server.getAddress().getPort() + "/hook";
    }

    public List<Attempt> attemptsFor(String orderId) {
        return attempts.stream()
                .filter(each -> each.body().at("/data/orderId").asString().equals(orderId))
                .toList();
    }

    private void receive(HttpExchange call) throws IOException {
        try (call) {
            String body = new String(call.getRequestBody().readAllBytes(), UTF_8);
            var headers = new HashMap<String, List<String>>();
            call.getRequestHeaders().forEach((name, values) -> headers.put(name.toLowerCase(Locale.ROOT), values));
            new Webhook(SECRET).verify(body, headers);
            JsonNode message = JsonMapper.shared().readTree(body);
            boolean accepted =
                    !refusedBuyers.contains(message.at("/data/order/buyerId").asString());
            attempts.add(new Attempt(headers.get("webhook-id").get(0), message, accepted));
            call.sendResponseHeaders(accepted ? 204 : 500, -1);
        } catch (Exception badSignature) {
            throw new IOException(badSignature);
        }
    }
}
