package dev.stockade.lock.connection;

import io.netty.channel.socket.DatagramChannel;
import io.netty.channel.socket.SocketChannel;
import io.netty.resolver.dns.DnsAddressResolverGroup;
import io.netty.resolver.dns.DnsNameResolverBuilder;
import io.netty.resolver.dns.DnsServerAddressStreamProvider;
import java.time.Duration;
import org.jspecify.annotations.Nullable;
import org.redisson.config.BaseConfig;
import org.redisson.config.BaseMasterSlaveServersConfig;
import org.redisson.config.Config;
import org.redisson.config.ConstantDelay;
import org.redisson.config.EqualJitterDelay;
import org.redisson.config.ReadMode;
import org.redisson.config.SubscriptionMode;
import org.springframework.util.StringUtils;

/** Redisson's settings for a client that starts without Redis, fails fast, recovers fast and stays small. */
public final class RedissonTuning {

    private static final int THREADS = 2;

    /** Below ten, Redisson pipelines commands on a connection instead of lending it to one command at a time. */
    private static final int CONNECTIONS = 8;

    private static final int SUBSCRIPTION_CONNECTIONS = 4;
    private static final int TOPOLOGY_SCAN_MILLIS = 500;

    /** Finds a connection that died without being closed. */
    private static final int PING_MILLIS = 3000;

    /** Redisson's 10 s would close, in the lull before a rush, the connections that the rush needs. */
    private static final int IDLE_MILLIS = 300_000;

    private RedissonTuning() {}

    /** Tunes a configuration that already has its servers (single, Sentinel, Cluster or replicated) and timeout. */
    public static void apply(Config config) {
        config.setThreads(THREADS)
                .setNettyThreads(THREADS)
                .setLazyInitialization(true)
                .setTcpKeepAlive(true)
                .setAddressResolverGroupFactory(RedissonTuning::shortDnsCache)
                .setUsername(emptyToNull(config.getUsername()))
                .setPassword(emptyToNull(config.getPassword()));
        BaseConfig<?> servers = tuneServers(config);
        servers.setPingConnectionInterval(Math.max(PING_MILLIS, servers.getTimeout()));
        servers.setIdleConnectionTimeout(IDLE_MILLIS);
        // A resend would multiply the timeout, and run twice a script that is not idempotent.
        servers.setRetryAttempts(0);
        servers.setRetryDelay(new ConstantDelay(Duration.ofMillis(100)));
        servers.setReconnectionDelay(new EqualJitterDelay(Duration.ofMillis(100), Duration.ofSeconds(1)));
    }

    private static BaseConfig<?> tuneServers(Config config) {
        if (config.isSentinelConfig()) {
            var sentinel = mastersOnly(config.useSentinelServers());
            return sentinel.setSentinelUsername(emptyToNull(sentinel.getSentinelUsername()))
                    .setSentinelPassword(emptyToNull(sentinel.getSentinelPassword()))
                    .setScanInterval(TOPOLOGY_SCAN_MILLIS)
                    .setCheckSentinelsList(false);
        }
        if (config.isClusterConfig()) {
            return mastersOnly(config.useClusterServers()).setScanInterval(TOPOLOGY_SCAN_MILLIS);
        }
        if (!config.isSingleConfig()) {
            return mastersOnly(config.useReplicatedServers()).setScanInterval(TOPOLOGY_SCAN_MILLIS);
        }
        return config.useSingleServer()
                .setConnectionMinimumIdleSize(1)
                .setConnectionPoolSize(CONNECTIONS)
                .setSubscriptionConnectionPoolSize(SUBSCRIPTION_CONNECTIONS);
    }

    /** Redisson would remember an address for as long as DNS says, which under Docker is ten minutes. */
    private static DnsAddressResolverGroup shortDnsCache(
            Class<? extends DatagramChannel> udp,
            Class<? extends SocketChannel> tcp,
            DnsServerAddressStreamProvider servers) {
        return new DnsAddressResolverGroup(new DnsNameResolverBuilder()
                .datagramChannelType(udp)
                .socketChannelType(tcp)
                .nameServerProvider(servers)
                .ttl(0, 1));
    }

    /** A replica's answer may be stale. */
    private static <T extends BaseMasterSlaveServersConfig<T>> T mastersOnly(T servers) {
        return servers.setReadMode(ReadMode.MASTER)
                .setSubscriptionMode(SubscriptionMode.MASTER)
                .setMasterConnectionMinimumIdleSize(1)
                .setMasterConnectionPoolSize(CONNECTIONS)
                .setSlaveConnectionMinimumIdleSize(0)
                .setSlaveConnectionPoolSize(CONNECTIONS)
                .setSubscriptionConnectionPoolSize(SUBSCRIPTION_CONNECTIONS);
    }

    /** An empty variable in the environment means the same as none. */
    private static @Nullable String emptyToNull(@Nullable String text) {
        return StringUtils.hasLength(text) ? text : null;
    }
}
