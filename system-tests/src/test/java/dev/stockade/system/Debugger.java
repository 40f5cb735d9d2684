package dev.stockade.system;

import static org.assertj.core.api.Assertions.assertThat;

import com.sun.jdi.Bootstrap;
import com.sun.jdi.Location;
import com.sun.jdi.Method;
import com.sun.jdi.ThreadReference;
import com.sun.jdi.VMDisconnectedException;
import com.sun.jdi.VirtualMachine;
import com.sun.jdi.connect.AttachingConnector;
import com.sun.jdi.event.BreakpointEvent;
import com.sun.jdi.event.Event;
import com.sun.jdi.event.EventSet;
import com.sun.jdi.request.BreakpointRequest;
import com.sun.jdi.request.EventRequest;
import dev.stockade.launcher.ShopState.Member;
import java.time.Duration;
import java.util.HashSet;
import java.util.List;
import java.util.Objects;
import org.awaitility.Awaitility;
import org.awaitility.core.ConditionFactory;

/** Stops a thread of a running service between two steps, so that the product needs no hooks for its tests. */
public final class Debugger implements AutoCloseable {
    /** The JVM option that lets it attach. */
    public static final String AGENT =
            "-agentlib:jdwp=transport=dt_socket,server=y,suspend=n,quiet=y,address=127.0.0.1:0";

    private static final Duration TIME_TO_HIT = Duration.ofSeconds(60);

    private final VirtualMachine vm;

    public Debugger(Member service) {
        AttachingConnector byPid = Bootstrap.virtualMachineManager().attachingConnectors().stream()
                .filter(connector -> connector.name().equals("com.sun.jdi.ProcessAttach"))
                .findAny()
                .orElseThrow();
        var arguments = byPid.defaultArguments();
        arguments.get("pid").setValue(Long.toString(service.pid()));
        // An agent takes a moment to listen again after its last debugger has left.
        vm = soon("the agent of " + service.name()).until(() -> byPid.attach(arguments), Objects::nonNull);
    }

    /**
     * Runs {@code trigger}, and returns once a thread that has entered the method {@code after} is about to enter
     * {@code before}. That thread is held until {@link #close}. Fails if none gets there.
     */
    public void holdBetween(String after, String before, Runnable trigger) {
        Location goal = entryOf(before);
        BreakpointRequest approach = breakAt(entryOf(after));
        approach.enable();
        trigger.run();
        var approaching = new HashSet<ThreadReference>();
        long deadline = System.currentTimeMillis() + TIME_TO_HIT.toMillis();
        while (System.currentTimeMillis() < deadline) {
            EventSet events = nextEvents();
            if (events == null) {
                continue;
            }
            for (Event event : events) {
                if (event instanceof BreakpointEvent hit) {
                    if (!hit.request().equals(approach)) {
                        letOthersRun();
                        return;
                    }
                    if (approaching.add(hit.thread())) {
                        BreakpointRequest stop = breakAt(goal);
                        stop.addThreadFilter(hit.thread());
                        stop.enable();
                    }
                }
            }
            events.resume();
        }
        throw new AssertionError("No thread went from " + after + " to " + before + " in " + TIME_TO_HIT);
    }

    /** Stops every thread, a lock's watchdog too, as a long pause of the garbage collector does. */
    public void freezeJvm() {
        vm.suspend();
    }

    /** The class has to be loaded, which the traffic sees to. */
    public Location entryOf(String qualifiedMethod) {
        String type = qualifiedMethod.substring(0, qualifiedMethod.lastIndexOf('.'));
        soon("the class of " + qualifiedMethod + " to be loaded (was it renamed?)")
                .until(() -> vm.classesByName(type).get(0).isPrepared());
        List<Method> methods =
                vm.classesByName(type).get(0).methodsByName(qualifiedMethod.substring(type.length() + 1));
        assertThat(methods).as("the methods called %s", qualifiedMethod).hasSize(1);
        return methods.get(0).location();
    }

    private static ConditionFactory soon(String goal) {
        return Awaitility.await(goal)
                .pollDelay(Duration.ZERO)
                .atMost(TIME_TO_HIT)
                .ignoreExceptions();
    }

    private BreakpointRequest breakAt(Location location) {
        BreakpointRequest request = vm.eventRequestManager().createBreakpointRequest(location);
        request.setSuspendPolicy(EventRequest.SUSPEND_EVENT_THREAD);
        return request;
    }

    private void letOthersRun() {
        vm.eventRequestManager().deleteAllBreakpoints();
        for (EventSet late = nextEvents(); late != null; late = nextEvents()) {
            late.resume();
        }
    }

    private EventSet nextEvents() {
        try {
            return vm.eventQueue().remove(20);
        } catch (InterruptedException e) {
            Thread.currentThread().interrupt();
            throw new IllegalStateException(e);
        }
    }

    @Override
    public void close() {
        try {
            vm.dispose();
        } catch (VMDisconnectedException killed) {
            // There is no thread left to release.
        }
    }
}
