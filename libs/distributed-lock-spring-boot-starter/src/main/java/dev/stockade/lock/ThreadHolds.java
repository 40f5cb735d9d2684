package dev.stockade.lock;

import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Set;

/** What one thread holds, oldest first. A hold may be closed from another thread, hence the monitor. */
final class ThreadHolds {

    private static final ThreadLocal<ThreadHolds> CURRENT = ThreadLocal.withInitial(ThreadHolds::new);

    private final Set<Hold> holds = new LinkedHashSet<>();

    static ThreadHolds ofThisThread() {
        return CURRENT.get();
    }

    synchronized void add(Hold hold) {
        holds.add(hold);
    }

    synchronized void remove(Hold hold) {
        holds.remove(hold);
    }

    synchronized List<Hold> holds() {
        return List.copyOf(holds);
    }

    /** The grants of one name in one Redis. */
    synchronized List<Grant> grants(LockScripts source, String name) {
        List<Grant> grants = new ArrayList<>();
        holds.forEach(hold -> grants.addAll(hold.grantsOf(source, name)));
        return grants;
    }

    synchronized Hold innermost() {
        return holds.stream()
                .filter(Hold::isOpen)
                .reduce((outer, inner) -> inner)
                .orElseThrow(() -> new IllegalStateException("This thread holds no distributed lock."
                        + " Was the @DistributedLock method called from its own class, or is this another thread?"));
    }
}
