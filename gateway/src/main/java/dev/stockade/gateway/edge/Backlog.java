package dev.stockade.gateway.edge;

import java.util.concurrent.Executor;
import org.springframework.http.server.reactive.ServerHttpRequest;
import org.springframework.http.server.reactive.ServerHttpRequestDecorator;
import reactor.netty.Connection;

/**
 * Keeps one event loop from falling behind. When the gateway's own CPU is the limit, a crowd queues unread in its
 * sockets, where no count of calls in flight can see it. It shows as many new calls in one pass of the loop. The pass
 * after such a one serves only a few, and refuses the rest at a fraction of the cost.
 */
final class Backlog {

    /** Reactor Netty has at least four loops, so this is a queue of some 250 calls in the gateway, or more. */
    private static final int CROWDED_PASS = 64;

    private static final int SERVED_AFTER_IT = 16;

    private static final ThreadLocal<Backlog> OF_THIS_LOOP = new ThreadLocal<>();

    private final Executor loop;
    private int inThisPass;
    private int inLastPass;

    Backlog(Executor loop) {
        this.loop = loop;
    }

    /** Must be called on the request's event loop. */
    static Backlog behind(ServerHttpRequest request) {
        Backlog backlog = OF_THIS_LOOP.get();
        if (backlog == null) {
            Connection connection = ServerHttpRequestDecorator.getNativeRequest(request);
            backlog = new Backlog(connection.channel().eventLoop());
            OF_THIS_LOOP.set(backlog);
        }
        return backlog;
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
