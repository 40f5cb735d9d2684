package dev.stockade.gateway.identity;

import dev.stockade.support.Traffic;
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
        /** Starts the ids of a dry run's buyers. No other id holds a control character. */
        public static final String DRY_RUN_PREFIX = "\tdry-run-";

        public Traffic traffic() {
            return id.startsWith(DRY_RUN_PREFIX) ? Traffic.DRY_RUN : Traffic.LIVE;
        }

        @Override
        public String actor() {
            return "buyer";
        }
    }
}
