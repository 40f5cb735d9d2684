package dev.stockade.lock;

/** Who else may hold a key at the same time. */
public enum LockMode {
    /** Nobody. */
    WRITE,
    /** Other readers. A reader cannot upgrade to a writer. */
    READ
}
