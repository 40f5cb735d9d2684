package dev.stockade.lock;

import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;

/** One thread's lock handles, oldest first. A handle may be closed from another thread, hence the monitor. */
final class ThreadLocks {

    private static final ThreadLocal<ThreadLocks> CURRENT = ThreadLocal.withInitial(ThreadLocks::new);

    private final Set<LockHandle> handles = new LinkedHashSet<>();

    static ThreadLocks ofThisThread() {
        return CURRENT.get();
    }

    synchronized void add(LockHandle handle) {
        handles.add(handle);
    }

    synchronized void remove(LockHandle handle) {
        handles.remove(handle);
    }

    synchronized List<LockHandle> handles() {
        return List.copyOf(handles);
    }

    /** The grants of one name in one Redis. */
    synchronized List<Grant> grants(LockScripts source, String name) {
        List<Grant> grants = new ArrayList<>();
        handles.forEach(handle -> grants.addAll(handle.grantsOf(source, name)));
        return grants;
    }

    synchronized LockHandle innermost() {
        return handles.stream()
                .filter(LockHandle::isOpen)
                .reduce((outer, inner) -> inner)
                .orElseThrow(() -> new IllegalStateException("This thread holds no distributed lock."
                        + " Was the @DistributedLock method called from its own class, or is this another thread?"));
    }
}
