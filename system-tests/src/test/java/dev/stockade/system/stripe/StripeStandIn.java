package dev.stockade.system.stripe;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.sun.net.httpserver.HttpExchange;
import com.sun.net.httpserver.HttpServer;
import dev.stockade.system.Caller;
import dev.stockade.system.RunningShop;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.security.GeneralSecurityException;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayDeque;
import java.util.HashMap;
import java.util.HexFormat;
import java.util.Map;
import java.util.Objects;
import java.util.Random;
import java.util.UUID;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.Executors;
import java.util.concurrent.ScheduledExecutorService;
import java.util.concurrent.TimeUnit;
import javax.crypto.Mac;
import javax.crypto.spec.SecretKeySpec;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.json.JsonMapper;
import tools.jackson.databind.node.ObjectNode;

/** Stripe's API, payment page and webhooks on loopback, with its rate limit and its idempotency keys, and the ways in which it fails. */
public final class StripeStandIn implements AutoCloseable {
    /** Each is a share, from 0 to 1. Of the calls that fail with a 500, half have taken effect. */
    public record Faults(
            double rateLimited, double failing, double eventsLost, double eventsRepeated, Duration eventsLateBy) {
        public static final Faults NONE = new Faults(0, 0, 0, 0, Duration.ZERO);
        public static final Faults NO_EVENTS = new Faults(0, 0, 1, 0, Duration.ZERO);
        public static final Faults DOWN = new Faults(0, 1, 1, 0, Duration.ZERO);
    }

    private record Reply(int status, String body) {}

    private record Remembered(String request, Reply reply) {}

    static final String API_VERSION = "2026-07-29.dahlia";
    private static final int CALLS_PER_SECOND = 25;

    public final StripeState state = new StripeState(this::deliver);

    private final String key = "sk_test_" + UUID.randomUUID().toString().replace("-", "");
    private final String webhookSecret = "whsec_" + UUID.randomUUID();
    private final HttpServer server;
    private final ScheduledExecutorService threads = Executors.newScheduledThreadPool(8);
    private final Random random = new Random(1);
    private final Map<String, Remembered> byIdempotencyKey = new HashMap<>();
    private final ArrayDeque<Long> recentCalls = new ArrayDeque<>();
    private final Map<String, Integer> counts = new ConcurrentHashMap<>();
    private volatile Faults faults = Faults.NONE;
    private volatile String shopUrl;

    public StripeStandIn() {
        try {
            server = HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 128);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        server.createContext("/v1/", call -> answer(call, serveApi(call), "application/json"));
        server.createContext("/pay/", this::servePage);
        server.setExecutor(threads);
        server.start();
    }

    /** Starts a shop that pays here, and is sent the events. */
    public RunningShop start(RunningShop.Builder builder) {
        settings(url()).forEach(builder::environment);
        RunningShop shop = builder.start();
        sendEventsTo(shop.url());
        return shop;
    }

    public Map<String, String> settings(String apiBase) {
        return Map.of(
                "STOCKADE_STRIPE_SECRET_KEY",
                key,
                "STOCKADE_STRIPE_WEBHOOK_SECRET",
                webhookSecret,
                "STOCKADE_STRIPE_API_BASE",
                apiBase);
    }

    public void sendEventsTo(String shopUrl) {
        this.shopUrl = shopUrl;
    }

    public int port() {
        return server.getAddress().getPort();
    }

    public void suffer(Faults next) {
        faults = next;
    }

    /** How often it has answered with a status, or an event was "lost", "repeated" or "late". */
    public int count(String what) {
        return counts.getOrDefault(what, 0);
    }

    /** As a buyer on that page would. False if it has expired. */
    public boolean pay(String pageUrl) {
        return state.pay(pageUrl.substring(pageUrl.lastIndexOf('/') + 1));
    }

    public String signatureOf(String body, Instant at) {
        try {
            var mac = Mac.getInstance("HmacSHA256");
            mac.init(new SecretKeySpec(webhookSecret.getBytes(UTF_8), "HmacSHA256"));
            return "t=" + at.getEpochSecond() + ",v1="
                    + HexFormat.of().formatHex(mac.doFinal((at.getEpochSecond() + "." + body).getBytes(UTF_8)));
        } catch (GeneralSecurityException e) {
            throw new IllegalStateException(e);
        }
    }

    private String url() {
        return "http://127.0.0.1:" + port();
    }

    private synchronized Reply serveApi(HttpExchange call) throws IOException {
        var headers = call.getRequestHeaders();
        boolean isPost = call.getRequestMethod().equals("POST");
        String parameters = isPost
                ? new String(call.getRequestBody().readAllBytes(), UTF_8)
                : Objects.toString(call.getRequestURI().getRawQuery(), "");
        String route = call.getRequestMethod() + " " + call.getRequestURI().getPath();
        String idempotencyKey = isPost ? headers.getFirst("Idempotency-Key") : null;
        if (!("Bearer " + key).equals(headers.getFirst("Authorization"))
                || !API_VERSION.equals(headers.getFirst("Stripe-Version"))) {
            return error(
                    401,
                    "invalid_request_error",
                    null,
                    "Invalid API key, or an API version that the stand-in was not written for.");
        }
        if (isOverTheRate() || happens(faults.rateLimited())) {
            return error(429, "invalid_request_error", "rate_limit", "Too many requests hit the API too quickly.");
        }
        Remembered first = byIdempotencyKey.get(idempotencyKey);
        if (first != null) {
            return first.request().equals(route + parameters)
                    ? first.reply()
                    : error(400, "idempotency_error", null, "The key was used with other parameters.");
        }
        boolean fails = happens(faults.failing());
        Reply reply = fails && (faults.failing() == 1 || happens(0.5)) ? null : carryOut(route, new Form(parameters));
        if (fails) {
            reply = error(500, "api_error", null, "Something went wrong on Stripe's end.");
        }
        if (idempotencyKey != null) {
            byIdempotencyKey.put(idempotencyKey, new Remembered(route + parameters, reply));
        }
        return reply;
    }

    private Reply carryOut(String route, Form form) {
        String id = route.replaceFirst(".*/((cs|pi)_\\w+).*", "$1");
        try {
            ObjectNode answer = switch (route.replaceFirst("(cs|pi)_\\w+", "ID")) {
                case "POST /v1/checkout/sessions" -> state.createSession(form, url());
                case "GET /v1/checkout/sessions" -> state.list("checkout.session", form);
                case "GET /v1/checkout/sessions/ID", "GET /v1/payment_intents/ID" ->
                    state.retrieve(id, form.optional("expand[0]"));
                case "POST /v1/checkout/sessions/ID/expire" -> state.expire(id);
                case "POST /v1/payment_intents/ID/capture" -> state.capture(id);
                case "POST /v1/payment_intents/ID/cancel" -> state.cancel(id);
                case "POST /v1/refunds" ->
                    state.refund(
                            form.required("payment_intent"),
                            form.number("amount"),
                            form.optional("metadata[stockade]"));
                case "GET /v1/refunds" -> state.list("refund", form);
                case "GET /v1/events" -> state.list("event", form);
                default ->
                    throw new StripeState.Refused(
                            404, "invalid_request_error", null, "Unrecognized request URL (" + route + ").");
            };
            form.requireNoOthers();
            return new Reply(200, answer.toString());
        } catch (StripeState.Refused refused) {
            return error(refused.status, refused.type, refused.code, refused.getMessage());
        }
    }

    private boolean isOverTheRate() {
        long now = System.nanoTime();
        recentCalls.removeIf(at -> now - at >= TimeUnit.SECONDS.toNanos(1));
        return recentCalls.size() >= CALLS_PER_SECOND || !recentCalls.add(now);
    }

    private boolean happens(double share) {
        return random.nextDouble() < share;
    }

    private void servePage(HttpExchange call) throws IOException {
        String page = call.getRequestURI().getPath();
        JsonNode session = state.retrieve(page.substring("/pay/".length()), null);
        if (call.getRequestMethod().equals("POST") && pay(page)) {
            call.getResponseHeaders().set("Location", session.get("success_url").asString());
            answer(call, new Reply(303, ""), "text/plain");
            return;
        }
        String content = session.get("status").asString().equals("open")
                ? "<p>%d %s, from %s<form method=post><button>Pay</button></form><a href='%s'>Back</a>"
                        .formatted(
                                session.get("amount_total").asLong(),
                                session.get("currency").asString(),
                                session.path("customer_email").asString("anyone"),
                                session.get("cancel_url").asString())
                : "<p>This page has expired.";
        answer(
                call,
                new Reply(200, "<!doctype html><title>Pay</title><h1>Stand-in for Stripe</h1>" + content),
                "text/html; charset=utf-8");
    }

    /** Late events are spread at random, and so arrive out of order. */
    private void deliver(ObjectNode event) {
        Faults now = faults;
        int copies = happens(now.eventsLost()) ? 0 : happens(now.eventsRepeated()) ? 2 : 1;
        counts.merge(
                copies == 0
                        ? "lost"
                        : copies == 2 ? "repeated" : now.eventsLateBy().isZero() ? "timely" : "late",
                1,
                Integer::sum);
        String body = event.toString();
        for (int i = 0; i < copies; i++) {
            var unused = threads.schedule(
                    () -> new Caller(shopUrl, Map.of("Stripe-Signature", signatureOf(body, Instant.now())))
                            .withTimeout(Duration.ofSeconds(1))
                            .post("/api/stripe/webhook", body),
                    (long) (random.nextDouble() * now.eventsLateBy().toMillis()),
                    TimeUnit.MILLISECONDS);
        }
    }

    private static Reply error(int status, String type, String code, String message) {
        ObjectNode body = JsonMapper.shared().createObjectNode();
        body.putObject("error").put("type", type).put("code", code).put("message", message);
        return new Reply(status, body.toString());
    }

    private void answer(HttpExchange call, Reply reply, String type) throws IOException {
        try (call) {
            counts.merge(Integer.toString(reply.status()), 1, Integer::sum);
            byte[] body = reply.body().getBytes(UTF_8);
            call.getResponseHeaders().set("Content-Type", type);
            call.sendResponseHeaders(reply.status(), body.length == 0 ? -1 : body.length);
            call.getResponseBody().write(body);
        }
    }

    @Override
    public void close() {
        server.stop(0);
        threads.shutdownNow();
    }
}
