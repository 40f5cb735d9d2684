package dev.stockade.launcher;

import dev.stockade.launcher.process.Child;
import dev.stockade.launcher.process.LaunchException;
import java.time.Duration;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** Starts again the processes that have ended, each at most once a second. */
final class Supervisor {

    private static final Duration PAUSE = Duration.ofSeconds(1);

    private final List<Child> children;
    private final Map<Child, Long> lastRestart = new HashMap<>();

    Supervisor(List<Child> children) {
        this.children = children;
    }

    /** Returns whether any was started. */
    boolean restartEnded(long nowNanos) {
        boolean restarted = false;
        for (Child child : children) {
            Long last = lastRestart.get(child);
            if (!child.isAlive() && (last == null || nowNanos - last >= PAUSE.toNanos())) {
                lastRestart.put(child, nowNanos);
                System.out.printf("%s ended, and is being restarted. Its log is %s%n", child.name(), child.log());
                try {
                    child.start();
                    restarted = true;
                } catch (LaunchException e) {
                    System.out.println(e.getMessage());
                }
            }
        }
        return restarted;
    }
}
