package dev.stockade.system;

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

    private Buyer buyer(Answer signedIn) {
        var body = signedIn.expect(201);
        String token = body.get("token").asString();
        return new Buyer(body.get("buyerId").asString(), token, visitor.withToken(token));
    }
}
