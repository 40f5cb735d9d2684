package dev.stockade.contracts;

import dev.stockade.support.Refusal;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/** Signing in by e-mail, between a gateway and order-service. */
public final class SignIn {
    private SignIn() {}

    /** {@code caller} is the address that the request came from, and {@code languages} its Accept-Language. */
    public record Request(
            String email, String caller, @Nullable String languages) {}

    /** No id if the request is past a bound, which {@code refusal} then names. */
    public record Requested(
            @Nullable UUID requestId, @Nullable Refusal refusal) {}

    /** {@code code} is the six digits, or the secret in the link. Under the same {@code key} it may be sent again. */
    public record Proof(
            UUID requestId, String code, @Nullable String key) {}

    /** Both are null if the proof was not accepted. */
    public record Account(
            @Nullable String buyerId, @Nullable String email) {}
}
