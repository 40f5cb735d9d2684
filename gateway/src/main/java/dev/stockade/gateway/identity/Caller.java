package dev.stockade.gateway.identity;

import dev.stockade.support.Traffic;
import dev.stockade.support.access.Role;
import dev.stockade.support.access.Scope;
import dev.stockade.support.servlet.Actor;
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
            return Actor.KEY + name;
        }
    }

    record Staff(String email, Role role) implements Caller {

        @Override
        public String actor() {
            return Actor.STAFF + email;
        }
    }

    /** From {@code trustedUntil} on, the buyer's token must be checked again. */
    record SignedInBuyer(String id, Instant trustedUntil) implements Caller {
        /** Starts the ids of a dry run's buyers. No other id holds a control character. */
        public static final String DRY_RUN_PREFIX = "\tdry-run-";

        private static final Traffic[] BY_FIRST_CHARACTER = {Traffic.LIVE, Traffic.DRY_RUN};

        /** With no branch, for the reason that {@link dev.stockade.support.ByTraffic} gives. */
        public Traffic traffic() {
            int isControl = (id.charAt(0) - ' ') >>> 31;
            return BY_FIRST_CHARACTER[isControl];
        }

        @Override
        public String actor() {
            return "buyer";
        }
    }
}
