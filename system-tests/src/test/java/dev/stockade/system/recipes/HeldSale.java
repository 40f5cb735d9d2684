package dev.stockade.system.recipes;

import static org.assertj.core.api.Assertions.assertThat;
import static org.awaitility.Awaitility.await;

import com.sun.jdi.Bootstrap;
import com.sun.jdi.VMDisconnectedException;
import com.sun.jdi.VirtualMachine;
import com.sun.jdi.event.BreakpointEvent;
import com.sun.jdi.event.EventSet;
import com.sun.jdi.request.EventRequest;
import java.time.Duration;
import java.util.Objects;
import java.util.concurrent.CompletableFuture;
import java.util.function.Supplier;

/** One request, which a debugger holds between two steps while the rest of its JVM runs on. */
final class HeldSale implements AutoCloseable {

    static final String AGENT = "-agentlib:jdwp=transport=dt_socket,server=y,suspend=n,quiet=y,address=127.0.0.1:0";

    /** Each is the entry of the method that takes the next step. */
    enum Moment {
        HAS_READ_THE_STOCK("dev.stockade.lock.RedisLocks", "take"),
        HAS_LOCKED_AND_DEDUCTED("dev.stockade.inventory.reservation.Ledger", "reserve"),
        HAS_COMMITTED("dev.stockade.inventory.reservation.Batch", "outcomes");

        private final String type;
        private final String method;

        Moment(String type, String method) {
            this.type = type;
            this.method = method;
        }
    }

    private final VirtualMachine vm;
    private final CompletableFuture<String> outcome;

    HeldSale(long pid, Moment moment, Supplier<String> sale) throws Exception {
        // An agent takes a moment to listen again after its last debugger has left.
        vm = await().ignoreExceptions().until(() -> attach(pid), Objects::nonNull);
        var methods = vm.classesByName(moment.type).get(0).methodsByName(moment.method);
        assertThat(methods).as("the methods of %s", moment).hasSize(1);
        var breakpoint =
                vm.eventRequestManager().createBreakpointRequest(methods.get(0).location());
        breakpoint.setSuspendPolicy(EventRequest.SUSPEND_EVENT_THREAD);
        breakpoint.addCountFilter(1);
        breakpoint.enable();
        outcome = CompletableFuture.supplyAsync(sale, task -> new Thread(task).start());
        EventSet events = vm.eventQueue().remove(Duration.ofMinutes(1).toMillis());
        assertThat(events).as("a stop at %s", moment).singleElement().isInstanceOf(BreakpointEvent.class);
    }

    private static VirtualMachine attach(long pid) throws Exception {
        for (var connector : Bootstrap.virtualMachineManager().attachingConnectors()) {
            var arguments = connector.defaultArguments();
            if (arguments.containsKey("pid")) {
                arguments.get("pid").setValue(Long.toString(pid));
                return connector.attach(arguments);
            }
        }
        throw new IllegalStateException("This JDK cannot attach a debugger to a process");
    }

    /** Stops every thread, the watchdog's too, as a long pause of the garbage collector does. */
    void freezeJvm() {
        vm.suspend();
    }

    /** Lets the JVM and the request go on, and gives the request's outcome. */
    String finish() {
        close();
        return outcome.join();
    }

    @Override
    public void close() {
        try {
            vm.dispose();
        } catch (VMDisconnectedException gone) {
            // It was let go before, or killed.
        }
    }
}
