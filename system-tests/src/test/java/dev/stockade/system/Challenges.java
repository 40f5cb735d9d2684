package dev.stockade.system;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import java.util.Arrays;
import java.util.Base64;
import java.util.HexFormat;
import java.util.stream.IntStream;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.node.ObjectNode;

/** Solves ALTCHA's challenges by its published protocol, and not with the library that makes them. */
public final class Challenges {

    private Challenges() {}

    public static String solve(JsonNode challenge) {
        var solution = (ObjectNode) challenge.deepCopy();
        byte[] wanted = HexFormat.of().parseHex(challenge.get("challenge").asString());
        String salt = challenge.get("salt").asString();
        solution.put(
                "number",
                IntStream.rangeClosed(0, solution.remove("maxnumber").asInt())
                        .filter(number -> Arrays.equals(sha256(salt + number), wanted))
                        .findFirst()
                        .orElseThrow());
        return Base64.getEncoder().encodeToString(solution.toString().getBytes(UTF_8));
    }

    private static byte[] sha256(String text) {
        try {
            return MessageDigest.getInstance("SHA-256").digest(text.getBytes(UTF_8));
        } catch (NoSuchAlgorithmException e) {
            throw new IllegalStateException(e);
        }
    }
}
