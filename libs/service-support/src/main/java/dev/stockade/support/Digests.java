package dev.stockade.support;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.security.GeneralSecurityException;
import java.security.MessageDigest;
import java.security.NoSuchAlgorithmException;
import java.util.HexFormat;
import javax.crypto.Mac;
import javax.crypto.spec.SecretKeySpec;

/** Fixed-size stand-ins for what users choose. */
public final class Digests {
    private Digests() {}

    /** SHA-256 of the parts. No part holds a NUL, so that keeps ("ab", "c") apart from ("a", "bc"). */
    public static byte[] of(String... parts) {
        return sha256(String.join("\0", parts).getBytes(UTF_8));
    }

    /** The first 128 bits, as 32 hexadecimal digits. */
    public static String hex(String... parts) {
        return HexFormat.of().formatHex(of(parts), 0, 16);
    }

    public static String hex(byte[] bytes) {
        return HexFormat.of().formatHex(sha256(bytes), 0, 16);
    }

    /** HMAC-SHA256 of the parts, which only a holder of the key can work out. */
    public static byte[] keyed(String key, String... parts) {
        try {
            var mac = Mac.getInstance("HmacSHA256");
            mac.init(new SecretKeySpec(key.getBytes(UTF_8), "HmacSHA256"));
            return mac.doFinal(String.join("\0", parts).getBytes(UTF_8));
        } catch (GeneralSecurityException e) {
            throw new IllegalStateException("Every JDK has HMAC-SHA256", e);
        }
    }

    private static byte[] sha256(byte[] bytes) {
        try {
            return MessageDigest.getInstance("SHA-256").digest(bytes);
        } catch (NoSuchAlgorithmException e) {
            throw new IllegalStateException("Every JDK has SHA-256", e);
        }
    }
}
