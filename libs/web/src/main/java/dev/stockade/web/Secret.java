package dev.stockade.web;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.security.MessageDigest;
import org.jspecify.annotations.Nullable;
import org.springframework.core.env.Environment;

/** A secret setting. There are no defaults, and it prints as its name. */
public final class Secret {

    private static final int MIN_LENGTH = 32;

    private final String variable;
    private final String value;
    private final byte[] bytes;

    private Secret(String variable, String value) {
        this.variable = variable;
        this.value = value;
        this.bytes = value.getBytes(UTF_8);
    }

    /** Reads a setting such as {@code stockade.internal-token}, and stops the start-up if it is missing or short. */
    public static Secret read(Environment environment, String property) {
        String value = environment.getProperty(property, "").strip();
        if (value.length() < MIN_LENGTH) {
            throw new BadSettingException(
                    property, "a random secret of at least " + MIN_LENGTH + " characters (openssl rand -hex 32)");
        }
        return new Secret(property, value);
    }

    public static Secret internalToken(Environment environment) {
        return read(environment, "stockade.internal-token");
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
        return variable;
    }
}
