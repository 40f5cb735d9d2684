package dev.stockade.gateway.edge;

import dev.stockade.gateway.support.EventLoops;
import io.netty.channel.EventLoop;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.Executor;
import org.springframework.http.server.reactive.ServerHttpRequest;

/**
 * Keeps one event loop from falling behind. When the gateway's own CPU is the limit, a crowd queues unread in its
 * sockets, where no count of calls in flight can see it. It shows as many new calls in one pass of the loop. The pass
 * after such a one serves only a few, and refuses the rest at a fraction of the cost.
 */
final class LoadShedder {

    /** Reactor Netty has at least four loops, so this is a queue of some 250 calls in the gateway, or more. */
    private static final int CROWDED_PASS = 64;

    private static final int SERVED_AFTER_IT = 16;

    private final Executor loop;
    private int inThisPass;
    private int inLastPass;

    LoadShedder(Executor loop) {
        this.loop = loop;
    }

    /** One shedder on each event loop. */
    static final class OnEachLoop {

        private final Map<EventLoop, LoadShedder> shedders = new ConcurrentHashMap<>();

        /** A call that had to wait for its token's check goes on in another thread, and is not counted. */
        boolean hasTimeFor(ServerHttpRequest request) {
            EventLoop loop = EventLoops.of(request);
            return !loop.inEventLoop()
                    || shedders.computeIfAbsent(loop, LoadShedder::new).hasTimeForAnother();
        }
    }

    boolean hasTimeForAnother() {
        if (++inThisPass == 1) {
            // A loop runs its tasks once it has read every socket that was ready.
            loop.execute(this::endPass);
        }
        return inLastPass <= CROWDED_PASS || inThisPass <= SERVED_AFTER_IT;
    }

    private void endPass() {
        inLastPass = inThisPass;
        inThisPass = 0;
    }
}
