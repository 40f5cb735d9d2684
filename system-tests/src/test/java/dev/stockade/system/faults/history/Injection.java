package dev.stockade.system.faults.history;

/** One fault, from the moment it began until the shop was whole again. */
public record Injection(String fault, Reach reach, long start, long end) {

    /** What a fault takes away, which decides what the shop owes its buyers meanwhile. */
    public enum Reach {
        /** A system of the shop's owner. Orders go on. */
        OUTSIDE,
        /** Orders go on. */
        ONE_OF_TWO,
        /** Direct orders go on. */
        CARTS,
        /** Direct orders go on. */
        REDIS,
        /** As {@link #REDIS}, and Redis comes back without its latest writes. */
        REDIS_ROLLED_BACK,
        /** As {@link #REDIS_ROLLED_BACK} and {@link #ONE_OF_TWO} together. */
        REDIS_AND_ONE_OF_TWO,
        /** A part that every order needs, and of which this shop has one. */
        EVERYTHING
    }
}
