package dev.stockade.support;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.security.MessageDigest;
import java.security.SecureRandom;
import java.util.HexFormat;
import org.jspecify.annotations.Nullable;

/** A secret setting. There are no defaults, and its value is never printed. */
public final class Secret {

    private static final int MIN_LENGTH = 32;

    private final String value;
    private final byte[] bytes;

    private Secret(String value) {
        this.value = value;
        this.bytes = value.getBytes(UTF_8);
    }

    /** Spring binds a setting through this. */
    public static @Nullable Secret of(String text) {
        return text.isBlank() ? null : new Secret(text.strip());
    }

    /** 256 random bits, as 64 hexadecimal digits. */
    public static String random() {
        byte[] bytes = new byte[32];
        new SecureRandom().nextBytes(bytes);
        return HexFormat.of().formatHex(bytes);
    }

    /** Stops the start-up if the secret is missing or short. */
    public static void require(String property, @Nullable Secret secret) {
        if (secret == null || secret.value.length() < MIN_LENGTH) {
            throw new BadSettingException(
                    property, "a random secret of at least " + MIN_LENGTH + " characters (openssl rand -hex 32)");
        }
    }

    public String reveal() {
        return value;
    }

    /** Takes the same time wherever the texts differ. */
    public boolean matches(@Nullable String offered) {
        return offered != null && MessageDigest.isEqual(offered.getBytes(UTF_8), bytes);
    }

    @Override
    public String toString() {
        return "(secret)";
    }
}
