import static java.nio.charset.StandardCharsets.UTF_8;

import com.sun.net.httpserver.HttpExchange;
import com.sun.net.httpserver.HttpServer;
import java.io.IOException;
import java.math.BigDecimal;
import java.net.InetSocketAddress;
import java.net.URI;
import java.net.URLDecoder;
import java.net.http.HttpClient;
import java.net.http.HttpRequest;
import java.net.http.HttpRequest.BodyPublishers;
import java.net.http.HttpResponse.BodyHandlers;
import java.security.MessageDigest;
import java.time.Duration;
import java.time.Instant;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Base64;
import java.util.Currency;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.UUID;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.Executors;
import java.util.concurrent.TimeUnit;
import java.util.regex.Pattern;
import javax.crypto.Mac;
import javax.crypto.spec.SecretKeySpec;

/**
 * A shop's own back end, in miniature: it signs a buyer in, takes the payment and ships. See ../going-live.md.
 *
 * <p>It listens on loopback only, because the lines marked STAND-IN ask for no password and move no money.
 */
public class BackEnd {

    static final String STOCKADE = setting("STOCKADE_URL").replaceFirst("/$", "");
    static final String SIGN_IN_KEY = setting("SIGN_IN_KEY");
    static final String PAYMENTS_KEY = setting("PAYMENTS_KEY");
    static final String FULFILMENT_KEY = setting("FULFILMENT_KEY");
    static final byte[] WEBHOOK_SECRET =
            Base64.getDecoder().decode(setting("STOCKADE_WEBHOOKS_SECRET").replaceFirst("^whsec_", ""));
    static final HttpClient HTTP =
            HttpClient.newBuilder().version(HttpClient.Version.HTTP_1_1).build();

    // STAND-INS for two tables of your database, which must outlive a restart.
    /** By order: the charge that was made for it, and that Stockade has yet to accept or refuse. */
    static final Map<String, Charge> UNREPORTED = new ConcurrentHashMap<>();

    static final Set<String> SHIPPED = ConcurrentHashMap.newKeySet();

    public static void main(String[] args) throws IOException {
        int port = Integer.parseInt(System.getenv().getOrDefault("PORT", "9090"));
        var server = HttpServer.create(new InetSocketAddress("127.0.0.1", port), 0);
        server.setExecutor(Executors.newFixedThreadPool(16));
        server.createContext("/", BackEnd::serve);
        server.start();
        Executors.newSingleThreadScheduledExecutor()
                .scheduleWithFixedDelay(BackEnd::reportLeftOvers, 5, 5, TimeUnit.SECONDS);
        System.out.println("Listening at http://127.0.0.1:" + port);
    }

    static void serve(HttpExchange call) throws IOException {
        try {
            switch (call.getRequestMethod() + " " + call.getRequestURI().getPath()) {
                case "GET /sign-in" ->
                    page(call, 200, "Sign in", form("<label>Name <input name=name></label>", "Sign in"));
                case "POST /sign-in" -> signIn(call);
                case "GET /pay" -> showBill(call);
                case "POST /pay" -> pay(call);
                case "POST /webhooks" -> ship(call);
                default -> page(call, 404, "Not found", "");
            }
        } catch (IllegalArgumentException refused) {
            page(call, 400, "That did not work", escape(refused.getMessage()));
        } catch (Exception failure) {
            failure.printStackTrace();
            page(call, 503, "Try again in a moment", "");
        }
    }

    // Sign-in: trade the shop's own customer for a buyer's token, and hand it to the storefront.

    static void signIn(HttpExchange call) throws Exception {
        String customer = parameter(body(call), "name"); // STAND-IN for the customer of your own session.
        Answer signedIn = stockade(SIGN_IN_KEY, "/buyer-tokens", "{\"buyerId\": " + quote(customer) + "}")
                .orRefuse();
        redirect(call, STOCKADE + "/#token=" + signedIn.field("token"));
    }

    // Payment: extend the hold, charge what Stockade says is due, report it, and void what Stockade refuses.

    record Charge(String orderId, String reference, String amount) {}

    static void showBill(HttpExchange call) throws Exception {
        String orderId = orderOf(call);
        Answer order = stockade(PAYMENTS_KEY, "/orders/" + orderId, null).orRefuse();
        if (!order.field("status").equals("PENDING_PAYMENT")) {
            returnToShop(call); // Nothing is due, and the order's page says why.
            return;
        }
        if (UNREPORTED.containsKey(orderId)) {
            page(call, 200, "Payment", form("<p>You have paid. The shop has yet to confirm it.</p>", "Check again"));
            return;
        }
        var currency = Currency.getInstance(order.field("currency"));
        var due = BigDecimal.valueOf(Long.parseLong(order.field("total")), currency.getDefaultFractionDigits());
        page(call, 200, "Payment", form("<p>" + due + " " + currency + " is due.</p>", "Pay"));
    }

    static void pay(HttpExchange call) throws Exception {
        String orderId = orderOf(call);
        // One request at a time for an order, as its row's lock would see to. A reload finds the first one's charge.
        synchronized (orderId.intern()) {
            if (!UNREPORTED.containsKey(orderId)) {
                // A closed or paid order is refused here, before any money moves.
                Answer order = stockade(PAYMENTS_KEY, "/orders/" + orderId + "/extension", "{\"seconds\": 600}");
                if (order.status() != 409) {
                    var charge = new Charge(
                            orderId,
                            "charge-" + UUID.randomUUID(),
                            order.orRefuse().field("total"));
                    UNREPORTED.put(orderId, charge);
                    System.out.println("Charged " + charge.amount() + " as " + charge.reference()); // STAND-IN
                }
            }
            report(orderId);
        }
        returnToShop(call);
    }

    /** The buyer may never come back, so a charge is reported until Stockade answers. */
    static void reportLeftOvers() {
        for (String orderId : UNREPORTED.keySet()) {
            synchronized (orderId.intern()) {
                try {
                    report(orderId);
                } catch (Exception failure) {
                    System.out.println("Will report again: " + failure);
                }
            }
        }
    }

    static void report(String orderId) throws Exception {
        Charge charge = UNREPORTED.get(orderId);
        if (charge == null) {
            return;
        }
        String report = "{\"reference\": %s, \"amount\": %s}".formatted(quote(charge.reference()), charge.amount());
        Answer reported = stockade(PAYMENTS_KEY, "/orders/" + orderId + "/payment", report);
        if (Set.of("ORDER_CLOSED", "ALREADY_PAID", "AMOUNT_MISMATCH", "UNKNOWN_ORDER")
                .contains(Objects.toString(reported.field("code")))) {
            System.out.println("Voided " + charge.reference()); // STAND-IN, which must be safe to repeat.
            markReturned(charge);
        } else if (!"REFERENCE_USED".equals(reported.field("code"))) {
            // That code means that the charge has paid another order. Any other refusal leaves it to be reported.
            reported.orRefuse();
        }
        UNREPORTED.remove(orderId);
    }

    /** Otherwise the console lists the charge as owed, and someone returns it a second time. */
    static void markReturned(Charge charge) throws Exception {
        String owed = stockade(PAYMENTS_KEY, "/refused-payments?limit=500&orderId=" + charge.orderId(), null)
                .orRefuse()
                .field("items");
        for (String item : partsOf(owed)) {
            Map<String, String> payment = fieldsOf(item);
            if (payment.get("reference").equals(charge.reference())) {
                stockade(PAYMENTS_KEY, "/refused-payments/" + payment.get("id") + "/return", "")
                        .orRefuse();
            }
        }
    }

    /** Anyone can write a link to this page, so it returns only to the shop. */
    static void returnToShop(HttpExchange call) throws IOException {
        String back = parameter(call.getRequestURI().getRawQuery(), "returnUrl");
        redirect(
                call,
                back.startsWith(STOCKADE + "/")
                        ? URI.create(back).toASCIIString()
                        : STOCKADE + "/#/orders/" + orderOf(call));
    }

    static String orderOf(HttpExchange call) {
        return UUID.fromString(parameter(call.getRequestURI().getRawQuery(), "orderId"))
                .toString();
    }

    // Warehouse: believe only signed events, and expect them late, twice and out of order.

    static void ship(HttpExchange call) throws Exception {
        String body = body(call);
        if (!isSigned(call, body)) {
            page(call, 401, "Bad signature", "");
            return;
        }
        Map<String, String> event = fieldsOf(body);
        if (event.get("type").equals("order.paid")) {
            String orderId = fieldsOf(event.get("data")).get("orderId");
            String parcel = "parcel-" + orderId; // The same for a repeated event.
            // Asked first, because the order may have been changed or refunded since the event, or sent by someone
            // else.
            Answer order = stockade(
                    FULFILMENT_KEY, "/orders/" + orderId + "/fulfilment", "{\"reference\": " + quote(parcel) + "}");
            if (!String.valueOf(order.field("code")).matches("NOT_PAID|ALREADY_FULFILLED|SHIPMENT_STOPPED")) {
                String lines = order.orRefuse().field("toShip");
                // Stockade accepts the same reference again, so only this record tells a repeat from the first time.
                if (SHIPPED.add(orderId)) {
                    System.out.println("Shipping " + parcel + ": " + lines); // STAND-IN
                }
            }
        }
        page(call, 200, "Received", "");
    }

    /** As the Standard Webhooks specification says. Its libraries do this in one call. */
    static boolean isSigned(HttpExchange call, String body) throws Exception {
        String timestamp = header(call, "webhook-timestamp");
        if (!timestamp.matches("[0-9]{1,12}")
                || Math.abs(Instant.now().getEpochSecond() - Long.parseLong(timestamp)) > 300) {
            return false;
        }
        var hmac = Mac.getInstance("HmacSHA256");
        hmac.init(new SecretKeySpec(WEBHOOK_SECRET, "HmacSHA256"));
        byte[] mac = hmac.doFinal((header(call, "webhook-id") + "." + timestamp + "." + body).getBytes(UTF_8));
        byte[] expected = ("v1," + Base64.getEncoder().encodeToString(mac)).getBytes(UTF_8);
        return Arrays.stream(header(call, "webhook-signature").split(" "))
                .anyMatch(offered -> MessageDigest.isEqual(offered.getBytes(UTF_8), expected));
    }

    // Calling Stockade.

    record Answer(int status, Map<String, String> fields) {
        String field(String name) {
            return fields.get(name);
        }

        Answer orRefuse() {
            if (status >= 400) {
                throw new IllegalArgumentException(field("detail"));
            }
            return this;
        }
    }

    /** A GET, or with a body a POST. Every call here is safe to repeat, which is how an unknown outcome is learnt. */
    static Answer stockade(String key, String path, String json) throws Exception {
        var request = HttpRequest.newBuilder(URI.create(STOCKADE + "/api/admin" + path))
                .header("Authorization", "Bearer " + key)
                .timeout(Duration.ofSeconds(10));
        if (json != null) {
            request.header("Content-Type", "application/json").POST(BodyPublishers.ofString(json));
        }
        for (int attempt = 1; attempt <= 10; attempt++) {
            try {
                var response = HTTP.send(request.build(), BodyHandlers.ofString());
                if (response.statusCode() < 500) {
                    return new Answer(response.statusCode(), fieldsOf(response.body()));
                }
            } catch (IOException noAnswer) {
                System.out.println("No answer from Stockade: " + noAnswer);
            }
            Thread.sleep(1000);
        }
        throw new IOException("Stockade did not answer " + path);
    }

    // What a web framework and a JSON library would do.

    static final Pattern JSON_TOKEN = Pattern.compile("\"(?:[^\"\\\\]++|\\\\.)*+\"|[{}\\[\\],]");

    /** An object's own fields, each as it is written, less a string's quotes. */
    static Map<String, String> fieldsOf(String json) {
        var fields = new HashMap<String, String>();
        for (String part : partsOf(json)) {
            String[] field = part.split(":", 2);
            fields.put(unquote(field[0]), unquote(field[1]));
        }
        return fields;
    }

    /** What stands between the commas of an object or an array. */
    static List<String> partsOf(String json) {
        var parts = new ArrayList<String>();
        int depth = 0;
        int start = 0;
        for (var token = JSON_TOKEN.matcher(json); token.find(); ) {
            char first = token.group().charAt(0);
            if (depth == 1 && ",}]".indexOf(first) >= 0 && token.start() > start) {
                parts.add(json.substring(start, token.start()));
            }
            start = depth == 0 || (depth == 1 && first == ',') ? token.end() : start;
            depth += first == '{' || first == '[' ? 1 : first == '}' || first == ']' ? -1 : 0;
        }
        return parts;
    }

    static String unquote(String value) {
        return value.strip().replaceAll("^\"|\"$", "");
    }

    static String quote(String text) {
        return '"' + text.replace("\\", "\\\\").replace("\"", "\\\"") + '"';
    }

    static String escape(String text) {
        return text.replace("&", "&amp;").replace("<", "&lt;");
    }

    static String parameter(String query, String name) {
        return Arrays.stream(Objects.toString(query, "").split("&"))
                .filter(pair -> pair.startsWith(name + "="))
                .map(pair -> URLDecoder.decode(pair.substring(name.length() + 1), UTF_8))
                .findFirst()
                .orElse("");
    }

    static String header(HttpExchange call, String name) {
        return Objects.toString(call.getRequestHeaders().getFirst(name), "");
    }

    static String body(HttpExchange call) throws IOException {
        return new String(call.getRequestBody().readNBytes(1 << 20), UTF_8);
    }

    static String form(String content, String button) {
        return "<form method=post>" + content + " <button>" + button + "</button></form>";
    }

    static void page(HttpExchange call, int status, String title, String html) throws IOException {
        call.getResponseHeaders().set("Content-Type", "text/html; charset=utf-8");
        call.sendResponseHeaders(status, 0);
        call.getResponseBody()
                .write("<!doctype html><title>%1$s</title><h1>%1$s</h1>%2$s"
                        .formatted(title, html)
                        .getBytes(UTF_8));
        call.close();
    }

    static void redirect(HttpExchange call, String location) throws IOException {
        call.getResponseHeaders().set("Location", location);
        call.sendResponseHeaders(303, -1);
        call.close();
    }

    static String setting(String name) {
        return Objects.requireNonNull(System.getenv(name), "Set " + name + ", as docs/going-live.md shows.");
    }
}
