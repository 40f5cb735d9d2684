package dev.stockade.gateway.edge;

import dev.stockade.gateway.support.Settings;
import io.micrometer.core.instrument.Gauge;
import io.micrometer.core.instrument.MeterRegistry;
import java.util.concurrent.atomic.AtomicInteger;
import org.springframework.boot.reactor.netty.NettyServerCustomizer;
import org.springframework.stereotype.Component;
import reactor.netty.http.server.HttpServer;

/** Bounds the open connections, each of which takes heap even while it is idle. One too many is closed unread. */
@Component
class Connections implements NettyServerCustomizer {

    private final int most;
    private final AtomicInteger open = new AtomicInteger();

    Connections(Settings settings, MeterRegistry meters) {
        this.most = settings.maxConnections();
        Gauge.builder("stockade.connections", open::get)
                .description("Open connections to this gateway")
                .register(meters);
    }

    @Override
    public HttpServer apply(HttpServer server) {
        return server.maxConnections(most).doOnChannelInit((observer, channel, address) -> {
            open.incrementAndGet();
            var unused = channel.closeFuture().addListener(closed -> open.decrementAndGet());
        });
    }

    /** The last quarter are not kept alive, so that early arrivals who sit idle cannot shut the rest of a crowd out. */
    boolean areScarce() {
        return open.get() > most - most / 4;
    }
}
