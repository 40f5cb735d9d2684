/**
 * A lock that many processes share through Redis. Start at {@link dev.stockade.lock.DistributedLock}, or at {@link
 * dev.stockade.lock.DistributedLocks} for the same without an annotation.
 */
@NullMarked
package dev.stockade.lock;

import org.jspecify.annotations.NullMarked;
