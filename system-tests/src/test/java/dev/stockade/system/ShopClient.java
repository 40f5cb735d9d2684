package dev.stockade.system;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.net.URLEncoder;
import java.time.Duration;
import java.util.Map;
import java.util.UUID;

/** The people who use a shop. They repeat a request while the shop asks them to wait, as the contract says to. */
public final class ShopClient {

    private final Caller visitor;
    private final Operator operator;

    public ShopClient(String url, String operatorToken) {
        visitor = new Caller(url, Map.of()).withPatience(Duration.ofSeconds(60));
        operator = new Operator(visitor.withToken(operatorToken));
    }

    /** A name that no other test uses. */
    public static String unique(String prefix) {
        return prefix + "-" + UUID.randomUUID().toString().substring(0, 13);
    }

    /** Calls with no token. */
    public Caller visitor() {
        return visitor;
    }

    public Operator operator() {
        return operator;
    }

    public Buyer newBuyer() {
        return signIn(unique("buyer"));
    }

    public Buyer signIn(String buyerId) {
        return buyer(operator.http().post("/api/admin/buyer-tokens", Map.of("buyerId", buyerId)));
    }

    public Buyer newGuest() {
        return buyer(visitor.post("/api/guests"));
    }

    public Buyer buyer(Answer signedIn) {
        var body = signedIn.expect(201);
        String token = body.get("token").asString();
        return new Buyer(body.get("buyerId").asString(), token, visitor.withToken(token));
    }

    /** Asks for a sign-in code, and gives the request's id. */
    public String askForCode(String email) {
        return visitor.post("/api/sign-in/codes", Map.of("email", email))
                .expect(202)
                .get("requestId")
                .asString();
    }

    public Answer enterCode(String requestId, String code) {
        return visitor.post("/api/sign-in/tokens", Map.of("requestId", requestId, "code", code));
    }

    /** In a sandbox, the text of the latest mail to an address. */
    public String latestMailTo(String email) {
        return operator.http()
                .get("/api/admin/mail?to=" + URLEncoder.encode(email, UTF_8))
                .expect(200)
                .at("/items/0/text")
                .asString();
    }

    public String latestCodeFor(String email) {
        return latestMailTo(email).replaceFirst("(?s).*?(\\d{6,}).*", "$1");
    }

    /** In a sandbox. */
    public Buyer signInByEmail(String email) {
        return buyer(enterCode(askForCode(email), latestCodeFor(email)));
    }

    /** In a sandbox, as someone who is on the staff. */
    public Operator signInAsStaff(String email) {
        String requestId = visitor.post("/api/sign-in/staff-codes", Map.of("email", email))
                .expect(202)
                .get("requestId")
                .asString();
        var signedIn =
                visitor.post("/api/sign-in/staff-tokens", Map.of("requestId", requestId, "code", latestCodeFor(email)));
        return new Operator(visitor.withToken(signedIn.expect(201).get("token").asString()));
    }
}
