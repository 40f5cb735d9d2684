package dev.stockade.lock;

/** What the lock reports. It keeps Micrometer optional. */
interface LockMetrics {

    LockMetrics NONE = new LockMetrics() {};

    enum Outcome {
        ACQUIRED,
        TIMEOUT,
        UNAVAILABLE,
        INTERRUPTED
    }

    /** Makes a name's series exist at zero, so that a rate over them sees their first event. */
    default void register(String name) {}

    default void waited(String name, Outcome outcome, long nanos) {}

    default void held(String name, long nanos) {}

    default void lost(String name) {}
}
