package dev.stockade.gateway.openid;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.stockade.support.Digests;
import dev.stockade.support.Secret;
import java.security.MessageDigest;
import java.util.Base64;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.Stream;

/**
 * One sign-in under way. Its state, nonce and PKCE verifier all follow from a secret in the browser's cookie and a salt
 * in the state, so any gateway can finish it, no other browser can, and several tabs can sign in at once.
 */
record Attempt(String browserSecret, String salt, boolean forStaff) {

    private static final Pattern RANDOM_TEXT = Pattern.compile("[0-9a-f]{64}");
    private static final Pattern STATE = Pattern.compile("([0-9a-f]{64})[0-9a-f]{32}");

    static Attempt begin(String cookie, boolean forStaff) {
        return new Attempt(RANDOM_TEXT.matcher(cookie).matches() ? cookie : Secret.random(), Secret.random(), forStaff);
    }

    /** Empty unless the browser with this cookie began the attempt. */
    static Optional<Attempt> resume(String cookie, String state) {
        var parts = STATE.matcher(state);
        if (!RANDOM_TEXT.matcher(cookie).matches() || !parts.matches()) {
            return Optional.empty();
        }
        return Stream.of(false, true)
                .map(forStaff -> new Attempt(cookie, parts.group(1), forStaff))
                .filter(attempt -> MessageDigest.isEqual(attempt.state().getBytes(UTF_8), state.getBytes(UTF_8)))
                .findAny();
    }

    String state() {
        return salt + Digests.hex(forStaff ? "staff" : "state", browserSecret, salt);
    }

    String nonce() {
        return Digests.hex("nonce", browserSecret, salt);
    }

    String verifier() {
        return base64(Digests.of("verifier", browserSecret, salt));
    }

    /** The form in which a provider is told the verifier (RFC 7636's S256), and Spring Security tells it the nonce. */
    static String hashed(String text) {
        return base64(Digests.of(text));
    }

    private static String base64(byte[] bytes) {
        return Base64.getUrlEncoder().withoutPadding().encodeToString(bytes);
    }
}
