package dev.stockade.gateway.identity;

import dev.stockade.support.access.Scope;
import java.time.Instant;
import java.util.Set;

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

    record KeyHolder(String name, Set<Scope> scopes) implements Caller {
        @Override
        public String actor() {
            return "key:" + name;
        }
    }

    /** From {@code trustedUntil} on, the buyer's token must be checked again. */
    record SignedInBuyer(String id, Instant trustedUntil) implements Caller {
        @Override
        public String actor() {
            return "buyer";
        }
    }
}
