package dev.stockade.cart.store;

import io.lettuce.core.resource.Delay;
import io.lettuce.core.resource.NettyCustomizer;
import io.netty.channel.Channel;
import io.netty.resolver.DefaultAddressResolverGroup;
import java.time.Duration;
import java.util.Map;
import java.util.concurrent.ConcurrentHashMap;
import org.springframework.boot.data.redis.autoconfigure.ClientResourcesBuilderCustomizer;
import org.springframework.boot.data.redis.autoconfigure.LettuceClientOptionsBuilderCustomizer;
import org.springframework.context.annotation.Bean;
import org.springframework.context.annotation.Configuration;

/** By default Lettuce queues commands without bound while Redis is away, and waits up to 30 s to reconnect. */
@Configuration(proxyBeanMethods = false)
class RedisConnection implements NettyCustomizer {

    /** Time enough for a new connection to finish its handshake. */
    private static final long YOUNG_NANOS = Duration.ofSeconds(2).toNanos();

    private final Map<Channel, Long> openedAt = new ConcurrentHashMap<>();

    @Bean
    LettuceClientOptionsBuilderCustomizer boundedQueue() {
        return options -> options.requestQueueSize(10_000);
    }

    @Bean
    ClientResourcesBuilderCustomizer reconnectQuickly() {
        return resources -> resources
                .reconnectDelay(Delay.constant(Duration.ofMillis(250)))
                // Netty's own resolver would remember an address for as long as DNS says, which under Docker is ten
                // minutes.
                .addressResolverGroup(DefaultAddressResolverGroup.INSTANCE)
                .nettyCustomizer(this);
    }

    @Override
    public void afterChannelInitialized(Channel channel) {
        openedAt.put(channel, System.nanoTime());
        var unused = channel.closeFuture().addListener(closed -> openedAt.remove(channel));
    }

    /**
     * Lettuce asks Sentinel or DNS for the master only when a connection closes, and one to a master that has gone silent, or
     * been demoted, never does. It sends again what was unanswered, which every command of a cart allows.
     */
    void reconnect() {
        openedAt.forEach((channel, since) -> {
            if (System.nanoTime() - since > YOUNG_NANOS) {
                var unused = channel.close();
            }
        });
    }
}
