package dev.stockade.contracts;

import dev.stockade.support.Refusal;
import java.util.UUID;
import org.jspecify.annotations.Nullable;

/** Signing in by e-mail, between a gateway and order-service. */
public final class SignIn {

    private SignIn() {}

    /** A request that was made for the one never signs in as the other. */
    public enum Audience {
        BUYER,
        STAFF
    }

    /** {@code caller} is the address that the request came from, and {@code languages} its Accept-Language. */
    public record Request(
            Audience audience,
            String email,
            String caller,
            @Nullable String languages,
            boolean hasPass) {}

    /** No id if the request is refused. */
    public record Requested(
            @Nullable UUID requestId, @Nullable Refusal refusal) {}

    /** {@code code} is the digits, or the secret in the link. Under the same {@code key} it may be sent again. */
    public record Proof(
            Audience audience,
            UUID requestId,
            String code,
            @Nullable String key) {}

    /** {@code id} is a buyer's, or that of a member of staff. Both are null if the proof was not accepted. */
    public record Account(@Nullable String id, @Nullable String email) {}
}
