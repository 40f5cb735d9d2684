package dev.stockade.gateway.identity;

import java.time.Instant;

/** Whom a valid token stands for. */
public sealed interface Caller {

    /** The name under which the caller's changes are recorded. */
    String actor();

    record Operator() implements Caller {
        @Override
        public String actor() {
            return "operator";
        }
    }

    record SignedInBuyer(String id, Instant expiresAt) implements Caller {
        @Override
        public String actor() {
            return "buyer";
        }
    }
}
