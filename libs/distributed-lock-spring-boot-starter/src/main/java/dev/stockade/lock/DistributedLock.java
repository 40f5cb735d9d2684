package dev.stockade.lock;

import java.lang.annotation.Documented;
import java.lang.annotation.ElementType;
import java.lang.annotation.Retention;
import java.lang.annotation.RetentionPolicy;
import java.lang.annotation.Target;
import java.util.concurrent.CompletableFuture;

/**
 * Runs a bean's method while holding a lock in Redis, and never without it.
 *
 * <pre>{@code
 * @DistributedLock(name = "account", keys = "{#from, #to}", waitFor = "2s")
 * @Transactional
 * public void transfer(String from, String to, long amount) { ... }
 * }</pre>
 *
 * <p>The lock is taken before the method's own transaction begins. It is released once the method has returned, the
 * caller's transaction (if any) has ended, and the {@link CompletableFuture} that the method returned (if any) has
 * completed. Inside the method, {@link HeldLock#current()} gives the lock.
 *
 * <p>If the lock cannot be taken, the call throws a {@link LockException}; a method that returns a future returns a
 * failed one. As with {@code @Transactional}, a call that a bean makes to its own method is not intercepted.
 */
@Documented
@Retention(RetentionPolicy.RUNTIME)
@Target({ElementType.METHOD, ElementType.ANNOTATION_TYPE})
public @interface DistributedLock {

    /**
     * What kind of thing is locked, such as {@code "account"}: 1 to 100 of {@code A-Z a-z 0-9 . _ : -}. Methods exclude
     * each other when they share a name and a key. It tags the metrics, and may hold {@code ${...}} placeholders.
     */
    String name();

    /**
     * SpEL over the method's parameters, giving one key or a collection or array of keys, which are taken all or none.
     * Left out, all calls share one key, which is apart from every other key of this name.
     */
    String keys() default "";

    /**
     * How long to wait for all the keys, such as {@code "500ms"}; {@code "0s"} tries once. Left out, it is
     * {@code distributed-lock.wait-for}. It may hold {@code ${...}} placeholders.
     */
    String waitFor() default "";

    /** Whether the holder is alone, or shares the keys with other readers. */
    LockMode mode() default LockMode.WRITE;

    /** Whether to serve strictly in order of arrival. Otherwise a waiter may be overtaken in its first 5 ms. */
    boolean fair() default false;

    /**
     * Whether a transaction that commits under this lock first asks Redis if the lock is still held, and rolls back with
     * {@link LockLostException} if not. Turn it off where the database guards the data by itself.
     */
    boolean checkBeforeCommit() default true;
}
