package dev.stockade.gateway.identity;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.stockade.gateway.support.Settings;
import dev.stockade.support.Digests;
import java.security.MessageDigest;
import java.time.Instant;
import java.util.HexFormat;
import java.util.Optional;
import org.springframework.stereotype.Component;

/** Short statements that any gateway can check, as {@code subject:expiry:signature}. Each holds in only one context. */
@Component
record Signatures(Settings settings) {

    /** The subject has no colon. */
    String sign(String subject, Instant expiresAt, String context) {
        String statement = subject + ":" + expiresAt.getEpochSecond();
        return statement + ":" + signatureOf(statement, context);
    }

    /** Empty unless it was signed for this context, and has not expired. */
    Optional<String> subjectOf(String signed, String context) {
        String[] parts = signed.split(":", 3);
        boolean holds = parts.length == 3
                && MessageDigest.isEqual(
                        signatureOf(parts[0] + ":" + parts[1], context).getBytes(UTF_8), parts[2].getBytes(UTF_8))
                && Instant.now().getEpochSecond() < Long.parseLong(parts[1]);
        return holds ? Optional.of(parts[0]) : Optional.empty();
    }

    private String signatureOf(String statement, String context) {
        return HexFormat.of().formatHex(Digests.keyed(settings.tokenSecret().reveal(), context, statement), 0, 16);
    }
}
