package dev.stockade.system.benchmark;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.stockade.system.RunningShop;
import java.security.GeneralSecurityException;
import java.time.Instant;
import java.util.Base64;
import java.util.HexFormat;
import java.util.List;
import java.util.stream.IntStream;
import javax.crypto.Mac;
import javax.crypto.spec.SecretKeySpec;
import tools.jackson.databind.json.JsonMapper;

/** The tokens that the load carries. The buyer at index N is "buyer-N". */
record Credentials(List<String> buyerTokens, String operatorToken, String internalToken, String tokenSecret) {

    static final int BUYERS = 100_000;

    /** They follow the others, and no load of orders uses them. */
    static final int OTHER_BUYERS = 300;

    /** Copies one of the gateway's JWTs for each buyer, with its secret: asking for them all would warm it up unseen. */
    static Credentials of(RunningShop shop) throws GeneralSecurityException {
        var secrets = JsonMapper.shared().readTree(shop.dataFolder().resolve("secrets.json"));
        var mac = Mac.getInstance("HmacSHA256");
        mac.init(new SecretKeySpec(secrets.get("tokenSecret").asString().getBytes(UTF_8), "HmacSHA256"));
        String[] issued = shop.client().signIn("buyer-N").token().split("\\.", 3);
        String pattern = new String(Base64.getUrlDecoder().decode(issued[1]), UTF_8);
        var tokens = IntStream.rangeClosed(0, BUYERS + OTHER_BUYERS)
                .mapToObj(n -> pattern.replace("buyer-N", "buyer-" + n))
                .map(claims -> issued[0] + "." + base64(claims.getBytes(UTF_8)))
                .map(signed -> signed + "." + base64(mac.doFinal(signed.getBytes(UTF_8))))
                .toList();
        return new Credentials(
                tokens,
                shop.operatorToken(),
                secrets.get("internalToken").asString(),
                secrets.get("tokenSecret").asString());
    }

    List<String> tokensOf(Load.Sender sender) {
        return switch (sender) {
            case BUYERS, BUYERS_WITH_PASSES -> buyerTokens.subList(0, BUYERS);
            case OTHER_BUYERS -> buyerTokens.subList(BUYERS, BUYERS + OTHER_BUYERS);
            case ONE_OTHER_BUYER -> List.of(buyerTokens.get(BUYERS + OTHER_BUYERS));
            case OPERATOR -> List.of(operatorToken);
            case VISITOR, SERVICE -> List.of();
        };
    }

    /** Each buyer's token, a tab, and a pass signed as the gateway signs one: solving 100,000 challenges would take an hour. */
    List<String> withPassesFor(String sale) throws GeneralSecurityException {
        var mac = Mac.getInstance("HmacSHA256");
        mac.init(new SecretKeySpec(tokenSecret.getBytes(UTF_8), "HmacSHA256"));
        String statement = sale + ":" + Instant.now().plusSeconds(86_400).getEpochSecond();
        return IntStream.range(0, BUYERS)
                .mapToObj(n -> buyerTokens.get(n) + "\t" + statement + ":"
                        + HexFormat.of()
                                .formatHex(mac.doFinal(("buyer buyer-" + n + "\0" + statement).getBytes(UTF_8)), 0, 16))
                .toList();
    }

    private static String base64(byte[] bytes) {
        return Base64.getUrlEncoder().withoutPadding().encodeToString(bytes);
    }
}
