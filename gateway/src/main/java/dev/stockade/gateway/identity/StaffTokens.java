package dev.stockade.gateway.identity;

import java.time.Duration;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.Optional;
import org.springframework.stereotype.Component;

/** A token names only its holder. Their role is looked up on each call, so a change or a removal needs no new token. */
@Component
public class StaffTokens {

    public record Issued(String token, Instant expiresAt) {}

    static final String PREFIX = "sts_";

    private static final String CONTEXT = "staff";
    private static final Duration LIFETIME = Duration.ofHours(12);

    private final Signatures signatures;

    StaffTokens(Signatures signatures) {
        this.signatures = signatures;
    }

    public Issued issue(String staffId) {
        Instant expiresAt = Instant.now().plus(LIFETIME).truncatedTo(ChronoUnit.SECONDS);
        return new Issued(PREFIX + signatures.sign(staffId, expiresAt, CONTEXT), expiresAt);
    }

    Optional<String> staffIdIn(String token) {
        return signatures.subjectOf(token.substring(PREFIX.length()), CONTEXT);
    }
}
