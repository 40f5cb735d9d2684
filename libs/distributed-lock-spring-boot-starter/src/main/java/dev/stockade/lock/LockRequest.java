package dev.stockade.lock;

import java.time.Duration;
import java.util.ArrayList;
import java.util.Collection;
import java.util.Collections;
import java.util.List;
import java.util.TreeSet;
import java.util.regex.Pattern;
import org.jspecify.annotations.Nullable;
import org.springframework.util.Assert;

/**
 * What to lock, and how. Start from {@link #of}; the components are those of {@link DistributedLock}.
 *
 * @param name what kind of thing is locked
 * @param keys 1 to {@value #MAX_KEYS} keys of at most {@value #MAX_KEY_LENGTH} characters; kept sorted and distinct
 * @param waitFor how long to wait for all of them, at most a day; null for {@code distributed-lock.wait-for}
 * @param mode whether to share the keys with other readers
 * @param fair whether to serve strictly in order of arrival
 * @param checkBeforeCommit whether a commit first confirms that the lock is held
 */
public record LockRequest(
        String name,
        List<String> keys,
        @Nullable Duration waitFor,
        LockMode mode,
        boolean fair,
        boolean checkBeforeCommit) {

    /** The most keys in one request, which bounds how long a script keeps Redis busy. */
    public static final int MAX_KEYS = 1024;

    /** The most characters in a key. */
    public static final int MAX_KEY_LENGTH = 1024;

    private static final Pattern NAME = Pattern.compile("[A-Za-z0-9._:-]{1,100}");
    private static final Duration MAX_WAIT = Duration.ofDays(1);

    /** Throws {@link IllegalArgumentException} for a component that is out of range. */
    public LockRequest {
        Assert.isTrue(
                name != null && NAME.matcher(name).matches(),
                () -> "A lock's name is 1 to 100 of A-Z a-z 0-9 . _ : - but was '" + name + "'");
        Assert.notNull(mode, "A lock's mode is null");
        if (waitFor != null) {
            checkWait(waitFor);
        }
        keys = sortedAndDistinct(name, keys);
    }

    /** A request to write one key. */
    public static LockRequest of(String name, String key) {
        return of(name, Collections.singletonList(key));
    }

    /** A request to write several keys, all or none. */
    public static LockRequest of(String name, Collection<String> keys) {
        return new LockRequest(name, new ArrayList<>(keys), null, LockMode.WRITE, false, true);
    }

    /** This request with another wait; zero tries once. */
    public LockRequest withWaitFor(Duration waitFor) {
        return new LockRequest(name, keys, waitFor, mode, fair, checkBeforeCommit);
    }

    /** This request in another mode. */
    public LockRequest withMode(LockMode mode) {
        return new LockRequest(name, keys, waitFor, mode, fair, checkBeforeCommit);
    }

    /** This request, served strictly in order of arrival or not. */
    public LockRequest withFair(boolean fair) {
        return new LockRequest(name, keys, waitFor, mode, fair, checkBeforeCommit);
    }

    /** This request, with or without the check before commit. */
    public LockRequest withCheckBeforeCommit(boolean checkBeforeCommit) {
        return new LockRequest(name, keys, waitFor, mode, fair, checkBeforeCommit);
    }

    LockRequest withKeys(List<String> keys) {
        return new LockRequest(name, keys, waitFor, mode, fair, checkBeforeCommit);
    }

    /** For messages. Keys are left out: they are users' text, and may be many. */
    String describe() {
        return "Lock '" + name + "' (" + keys.size() + (keys.size() == 1 ? " key)" : " keys)");
    }

    static void checkWait(Duration waitFor) {
        Assert.isTrue(
                !waitFor.isNegative() && waitFor.compareTo(MAX_WAIT) <= 0,
                () -> "A lock's wait is from zero to a day, but was " + waitFor);
    }

    private static List<String> sortedAndDistinct(String name, List<String> keys) {
        Assert.notEmpty(keys, () -> "Lock '" + name + "' was given no keys");
        for (String key : keys) {
            Assert.notNull(key, () -> "Lock '" + name + "' was given a null key");
            Assert.isTrue(
                    key.length() <= MAX_KEY_LENGTH,
                    () -> "Lock '" + name + "' was given a key of more than " + MAX_KEY_LENGTH + " characters");
        }
        List<String> sorted = List.copyOf(keys.size() == 1 ? keys : new TreeSet<>(keys));
        Assert.isTrue(
                sorted.size() <= MAX_KEYS,
                () -> "Lock '" + name + "' was given " + sorted.size() + " keys; the most is " + MAX_KEYS);
        return sorted;
    }
}
