package dev.stockade.system.faults.nemesis;

import static org.assertj.core.api.Assertions.assertThat;

import com.sun.jdi.Bootstrap;
import com.sun.jdi.Location;
import com.sun.jdi.Method;
import com.sun.jdi.ThreadReference;
import com.sun.jdi.VMDisconnectedException;
import com.sun.jdi.VirtualMachine;
import com.sun.jdi.connect.AttachingConnector;
import com.sun.jdi.connect.IllegalConnectorArgumentsException;
import com.sun.jdi.event.BreakpointEvent;
import com.sun.jdi.event.Event;
import com.sun.jdi.event.EventSet;
import com.sun.jdi.request.BreakpointRequest;
import com.sun.jdi.request.EventRequest;
import dev.stockade.launcher.ShopState.Member;
import java.io.IOException;
import java.time.Duration;
import java.util.HashSet;
import java.util.List;

/** Stops a thread of a running service at a {@link Step}, so that the product needs no hooks for its tests. */
final class Debugger implements AutoCloseable {

    private static final Duration TIME_TO_HIT = Duration.ofSeconds(60);

    private final VirtualMachine vm;

    Debugger(Member service) {
        AttachingConnector byPid = Bootstrap.virtualMachineManager().attachingConnectors().stream()
                .filter(connector -> connector.name().equals("com.sun.jdi.ProcessAttach"))
                .findAny()
                .orElseThrow();
        var arguments = byPid.defaultArguments();
        arguments.get("pid").setValue(Long.toString(service.pid()));
        try {
            vm = byPid.attach(arguments);
        } catch (IOException | IllegalConnectorArgumentsException e) {
            throw new IllegalStateException("Cannot attach to " + service.name(), e);
        }
    }

    /** Returns with one thread held at the step, until {@link #close}. Fails if no thread gets there. */
    void holdAt(Step step) {
        Location goal = entryOf(step.before());
        BreakpointRequest approach = breakAt(entryOf(step.after()));
        approach.enable();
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
        throw new AssertionError("No thread reached " + step + " in " + TIME_TO_HIT);
    }

    /** The class has to be loaded, which the traffic sees to. */
    Location entryOf(String qualifiedMethod) {
        String type = qualifiedMethod.substring(0, qualifiedMethod.lastIndexOf('.'));
        Target.await(
                "the class of " + qualifiedMethod + " to be loaded (was it renamed?)",
                () -> vm.classesByName(type).get(0).isPrepared());
        List<Method> methods =
                vm.classesByName(type).get(0).methodsByName(qualifiedMethod.substring(type.length() + 1));
        assertThat(methods).as("the methods called %s", qualifiedMethod).hasSize(1);
        return methods.get(0).location();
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
