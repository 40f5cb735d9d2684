package dev.stockade.system.stripe;

import static java.util.Objects.requireNonNullElse;

import java.time.Instant;
import java.util.ArrayList;
import java.util.Collections;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.UUID;
import java.util.function.Consumer;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import tools.jackson.databind.json.JsonMapper;
import tools.jackson.databind.node.ObjectNode;

/** Stripe's objects and rules, as its API reference and its Java library describe them. Every method is atomic. */
public final class StripeState {
    /** An answer other than 200. */
    static final class Refused extends RuntimeException {
        final int status;
        final String type;
        final String code;

        Refused(int status, String type, String code, String message) {
            super(message);
            this.status = status;
            this.type = type;
            this.code = code;
        }

        static Refused invalid(String code, String message) {
            return new Refused(400, "invalid_request_error", code, message);
        }
    }

    /** What has become of one order's money. {@code refunded} leaves out refunds that failed. */
    public record Money(long authorised, long captured, long refunded, boolean pageIsOpen) {}

    private static final long LEAST_CHARGE = 50;
    private static final JsonMapper JSON = JsonMapper.shared();

    private final Map<String, ObjectNode> objects = new LinkedHashMap<>();
    private final List<ObjectNode> events = new ArrayList<>();
    private final Set<String> uncapturable = new HashSet<>();
    private final Consumer<ObjectNode> onEvent;

    StripeState(Consumer<ObjectNode> onEvent) {
        this.onEvent = onEvent;
    }

    synchronized ObjectNode createSession(Form form, String baseUrl) {
        form.expect("mode", "payment");
        form.expect("payment_method_types[0]", "card");
        form.expect("line_items[0][quantity]", "1");
        long amount = form.number("line_items[0][price_data][unit_amount]");
        long lifetime = form.number("expires_at") - Instant.now().getEpochSecond();
        if (lifetime < 30 * 60 || lifetime > 24 * 3600) {
            throw Refused.invalid("parameter_invalid_integer", "expires_at must be 30 minutes to 24 hours from now.");
        }
        String currency = form.required("line_items[0][price_data][currency]");
        var details = JSON.createObjectNode()
                .put("amount_total", amount)
                .put("currency", currency)
                .put("status", "open")
                .put("payment_status", "unpaid")
                .put("client_reference_id", form.optional("client_reference_id"))
                .put("customer_email", form.optional("customer_email"))
                .put("success_url", form.url("success_url"))
                .put("cancel_url", form.url("cancel_url"))
                .put("test_name", form.required("line_items[0][price_data][product_data][name]"))
                .put(
                        "test_capture",
                        requireNonNullElse(form.optional("payment_intent_data[capture_method]"), "automatic"))
                .putNull("payment_intent");
        form.optional("payment_intent_data[description]");
        form.optional("payment_intent_data[metadata][stockade]");
        form.requireNoOthers();
        if (amount < LEAST_CHARGE) {
            throw Refused.invalid(
                    "amount_too_small", "The Checkout Session's total amount due must add up to at least $0.50 usd");
        }
        ObjectNode session = add("cs", "checkout.session", details);
        return session.put("url", baseUrl + "/pay/" + session.get("id").asString())
                .deepCopy();
    }

    synchronized ObjectNode expire(String id) {
        ObjectNode session = inState(id, "open", null);
        return changed(
                "checkout.session.expired", session.put("status", "expired").putNull("url"));
    }

    /** The buyer pays on the page. False if it is no longer open. */
    public boolean pay(String sessionId) {
        return pay(sessionId, UUID.randomUUID().toString());
    }

    public synchronized boolean pay(String sessionId, String cardFingerprint) {
        ObjectNode session = get(sessionId);
        if (!session.get("status").asString().equals("open")) {
            return false;
        }
        long amount = session.get("amount_total").asLong();
        ObjectNode charge = add("ch", "charge", JSON.createObjectNode().put("disputed", false));
        charge.putObject("payment_method_details")
                .put("type", "card")
                .putObject("card")
                .put("fingerprint", cardFingerprint);
        ObjectNode intent = add(
                "pi",
                "payment_intent",
                JSON.createObjectNode()
                        .put("amount", amount)
                        .put("amount_received", 0)
                        .put("status", "requires_capture")
                        .put("currency", session.get("currency").asString())
                        .put("latest_charge", charge.get("id").asString()));
        session.put("status", "complete")
                .put("payment_intent", intent.get("id").asString())
                .putNull("url");
        changed("payment_intent.amount_capturable_updated", intent);
        if (!session.get("test_capture").asString().equals("manual")) {
            capture(intent.get("id").asString());
        }
        changed("checkout.session.completed", session);
        return true;
    }

    synchronized ObjectNode capture(String id) {
        ObjectNode intent = inState(id, "requires_capture", "payment_intent_unexpected_state");
        if (uncapturable.stream()
                .anyMatch(order -> sessionsOf(order)
                        .anyMatch(session ->
                                session.path("payment_intent").asString("").equals(id)))) {
            throw new Refused(402, "card_error", "card_declined", "The bank has revoked the authorisation.");
        }
        return changed(
                "payment_intent.succeeded",
                intent.put("status", "succeeded")
                        .put("amount_received", intent.get("amount").asLong()));
    }

    synchronized ObjectNode cancel(String id) {
        return changed(
                "payment_intent.canceled",
                inState(id, "requires_capture", "payment_intent_unexpected_state")
                        .put("status", "canceled"));
    }

    synchronized ObjectNode refund(String intentId, long amount, String mark) {
        ObjectNode intent = inState(intentId, "succeeded", "charge_not_refundable");
        if (get(intent.get("latest_charge").asString()).get("disputed").asBoolean()) {
            throw Refused.invalid("charge_disputed", "The charge has been charged back, and cannot be refunded.");
        }
        if (amount < 1 || amount > intent.get("amount_received").asLong() - refundedOf(intentId)) {
            throw Refused.invalid(
                    "amount_too_large", "The refund is greater than the unrefunded amount of the charge.");
        }
        ObjectNode refund = JSON.createObjectNode()
                .put("amount", amount)
                .put("currency", intent.get("currency").asString())
                .put("payment_intent", intentId)
                .put("status", "succeeded");
        refund.set("metadata", JSON.valueToTree(mark == null ? Map.of() : Map.of("stockade", mark)));
        return changed("refund.created", add("re", "refund", refund));
    }

    public synchronized void refundInDashboard(String order, long amount) {
        refund(intentOf(order), amount, null);
    }

    public synchronized void failLatestRefund(String order) {
        changed(
                "refund.failed",
                refundsOf(intentOf(order))
                        .reduce((first, second) -> second)
                        .orElseThrow()
                        .put("status", "failed"));
    }

    public synchronized void dispute(String order) {
        get(get(intentOf(order)).get("latest_charge").asString()).put("disputed", true);
        changed(
                "charge.dispute.created",
                add(
                        "dp",
                        "dispute",
                        JSON.createObjectNode()
                                .put("payment_intent", intentOf(order))
                                .put("status", "needs_response")));
    }

    public synchronized void declineCaptureOf(String order) {
        uncapturable.add(order);
    }

    public synchronized Money moneyOf(String order) {
        var intents = sessionsOf(order)
                .filter(session -> session.hasNonNull("payment_intent"))
                .map(session -> get(session.get("payment_intent").asString()))
                .toList();
        return new Money(
                intents.stream()
                        .filter(intent -> intent.get("status").asString().equals("requires_capture"))
                        .mapToLong(intent -> intent.get("amount").asLong())
                        .sum(),
                intents.stream()
                        .mapToLong(intent -> intent.get("amount_received").asLong())
                        .sum(),
                intents.stream()
                        .mapToLong(intent -> refundedOf(intent.get("id").asString()))
                        .sum(),
                // A page whose answer was lost was shown to nobody, so only the latest counts.
                sessionsOf(order)
                        .reduce((first, second) -> second)
                        .filter(session -> session.get("status").asString().equals("open"))
                        .isPresent());
    }

    synchronized ObjectNode retrieve(String id, String expand) {
        ObjectNode copy = get(id).deepCopy();
        if (expand == null) {
            return copy;
        }
        String[] path = expand.split("\\.", 2);
        if (!copy.has(path[0])) {
            throw Refused.invalid(null, "This property cannot be expanded (" + expand + ").");
        }
        return copy.hasNonNull(path[0])
                ? copy.set(path[0], retrieve(copy.get(path[0]).asString(), path.length > 1 ? path[1] : null))
                : copy;
    }

    /** Newest first. */
    synchronized ObjectNode list(String kind, Form form) {
        String intent = kind.equals("refund") ? form.optional("payment_intent") : null;
        long since = kind.equals("event") ? Long.parseLong(requireNonNullElse(form.optional("created[gte]"), "0")) : 0;
        var types = kind.equals("event") ? form.list("types") : List.<String>of();
        int limit = Integer.parseInt(requireNonNullElse(form.optional("limit"), "10"));
        String after = form.optional("starting_after");
        form.requireNoOthers();
        if (limit < 1 || limit > 100) {
            throw Refused.invalid("parameter_invalid_integer", "limit must be from 1 to 100.");
        }
        var found = (kind.equals("event") ? events : objects.values())
                .stream()
                        .filter(each -> each.get("object").asString().equals(kind)
                                && each.get("created").asLong() >= since)
                        .filter(each -> intent == null
                                || each.get("payment_intent").asString().equals(intent))
                        .filter(each -> types.isEmpty()
                                || types.contains(each.get("type").asString()))
                        .takeWhile(each -> !each.get("id").asString().equals(after))
                        .collect(Collectors.toCollection(ArrayList::new));
        Collections.reverse(found);
        ObjectNode page = JSON.createObjectNode().put("object", "list").put("has_more", found.size() > limit);
        var data = page.putArray("data");
        found.stream().limit(limit).forEach(each -> data.add(each.deepCopy()));
        return page;
    }

    private Stream<ObjectNode> sessionsOf(String order) {
        return objects.values().stream()
                .filter(each -> each.path("client_reference_id").asString("").equals(order));
    }

    private String intentOf(String order) {
        return sessionsOf(order)
                .filter(session -> session.hasNonNull("payment_intent"))
                .findAny()
                .orElseThrow()
                .get("payment_intent")
                .asString();
    }

    private Stream<ObjectNode> refundsOf(String intent) {
        return objects.values().stream()
                .filter(each -> each.get("object").asString().equals("refund")
                        && each.get("payment_intent").asString().equals(intent));
    }

    private long refundedOf(String intent) {
        return refundsOf(intent)
                .filter(refund -> !refund.get("status").asString().equals("failed"))
                .mapToLong(refund -> refund.get("amount").asLong())
                .sum();
    }

    private ObjectNode get(String id) {
        if (!objects.containsKey(id)) {
            throw new Refused(404, "invalid_request_error", "resource_missing", "No such object: " + id);
        }
        return objects.get(id);
    }

    private ObjectNode inState(String id, String status, String code) {
        if (!get(id).get("status").asString().equals(status)) {
            throw Refused.invalid(
                    code, id + " has a status of " + get(id).get("status").asString() + ", and not " + status + ".");
        }
        return get(id);
    }

    private ObjectNode add(String prefix, String kind, ObjectNode details) {
        objects.put(stamp(prefix, kind, details).get("id").asString(), details);
        return details;
    }

    private static ObjectNode stamp(String prefix, String kind, ObjectNode details) {
        return details.put("id", prefix + "_" + UUID.randomUUID().toString().replace("-", ""))
                .put("object", kind)
                .put("created", Instant.now().getEpochSecond());
    }

    private ObjectNode changed(String type, ObjectNode object) {
        ObjectNode event = stamp(
                "evt",
                "event",
                JSON.createObjectNode().put("type", type).put("api_version", StripeStandIn.API_VERSION));
        event.putObject("data").set("object", object.deepCopy());
        events.add(event);
        onEvent.accept(event);
        return object.deepCopy();
    }
}
