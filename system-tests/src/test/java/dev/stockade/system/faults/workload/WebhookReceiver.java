package dev.stockade.system.faults.workload;

import com.sun.net.httpserver.HttpExchange;
import com.sun.net.httpserver.HttpServer;
import dev.stockade.launcher.process.Ports;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.util.Set;
import java.util.concurrent.ConcurrentHashMap;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.json.JsonMapper;

/** The address to which a shop sends its order events. */
public final class WebhookReceiver implements AutoCloseable {

    record Event(String orderId, String status) {
        static Event of(JsonNode json) {
            return JsonMapper.shared().treeToValue(json, Event.class);
        }
    }

    private final int port = Ports.free();
    private final Set<Event> received = ConcurrentHashMap.newKeySet();
    private HttpServer server;

    public WebhookReceiver() {
        listen();
    }

    public String url() {
        return "http://%s:%d/".formatted(Ports.LOOPBACK, port);
    }

    public void whileDown(Runnable meanwhile) {
        close();
        try {
            meanwhile.run();
        } finally {
            listen();
        }
    }

    Set<Event> received() {
        return received;
    }

    @Override
    public void close() {
        server.stop(0);
    }

    private void listen() {
        try {
            server = HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), port), 0);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        server.createContext("/", this::receive);
        server.setExecutor(Threads.POOL);
        server.start();
    }

    private void receive(HttpExchange exchange) throws IOException {
        try (exchange) {
            JsonNode message =
                    JsonMapper.shared().readTree(exchange.getRequestBody().readAllBytes());
            received.add(Event.of(message.get("data")));
            exchange.sendResponseHeaders(204, -1);
        }
    }
}
