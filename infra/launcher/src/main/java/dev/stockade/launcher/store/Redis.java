package dev.stockade.launcher.store;

import dev.stockade.launcher.process.Child;
import dev.stockade.launcher.process.Folders;
import dev.stockade.launcher.process.Ports;
import java.io.IOException;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import javax.net.SocketFactory;
import org.jspecify.annotations.Nullable;

/** Redis on loopback in one of its topologies, with an append-only file, a password and, if asked for, TLS. */
public final class Redis implements AutoCloseable {

    static final String CONFIG = "redis.conf";

    private final RedisTopology topology;
    private final String password;
    private final @Nullable Certificate certificate;
    private final List<RedisNode> nodes = new ArrayList<>();
    private final List<RedisNode> sentinels = new ArrayList<>();

    /** Prepares the processes in {@code home}, keeping the data that the same topology left there. */
    public Redis(Path home, Path logs, RedisTopology topology, String password, boolean tls) throws IOException {
        this.topology = topology;
        this.password = password;
        Path program = RedisProgram.find(Folders.createPrivate(home));
        if (program.startsWith(home)) {
            // Redis 6 takes itself for a sentinel if "redis-sentinel" is anywhere in the path that it is started by.
            program = Path.of("..").resolve(home.relativize(program));
        }
        certificate = tls ? Certificate.create(home) : null;
        for (int i = 1; i <= topology.nodes; i++) {
            nodes.add(node("redis", i, home, logs, program.toString(), CONFIG));
        }
        for (int i = 1; i <= topology.sentinels; i++) {
            sentinels.add(node("redis-sentinel", i, home, logs, program.toString(), CONFIG, "--sentinel"));
        }
    }

    /** Starts every process, and waits until the topology could fail over. Call it once. */
    public void start() throws IOException {
        switch (topology) {
            case SINGLE -> launch(nodes.get(0), storage());
            case SENTINEL -> new SentinelSetup(this).start();
            case CLUSTER -> new ClusterSetup(this).start();
        }
    }

    /** The processes that hold data: masters and replicas. */
    public List<RedisNode> nodes() {
        return List.copyOf(nodes);
    }

    public List<RedisNode> sentinels() {
        return List.copyOf(sentinels);
    }

    /** The living nodes that say they are masters. Each is asked, so none may be frozen. */
    public List<RedisNode> masters() {
        return nodes.stream().filter(RedisNode::isMaster).toList();
    }

    public String password() {
        return password;
    }

    /** The settings that connect a Spring Boot application. */
    public Map<String, String> springProperties() {
        var properties = new LinkedHashMap<String, String>();
        properties.put("spring.data.redis.password", password);
        switch (topology) {
            case SINGLE -> {
                properties.put("spring.data.redis.host", Ports.LOOPBACK);
                properties.put(
                        "spring.data.redis.port", Integer.toString(nodes.get(0).port()));
            }
            case SENTINEL -> {
                properties.put("spring.data.redis.sentinel.master", SentinelSetup.MASTER_NAME);
                properties.put("spring.data.redis.sentinel.nodes", addresses(sentinels));
                properties.put("spring.data.redis.sentinel.password", password);
            }
            case CLUSTER -> properties.put("spring.data.redis.cluster.nodes", addresses(nodes));
        }
        if (certificate != null) {
            properties.put("spring.data.redis.ssl.enabled", "true");
            properties.put("spring.data.redis.ssl.bundle", "redis");
            properties.put("spring.ssl.bundle.pem.redis.truststore.certificate", "file:" + certificate.file());
        }
        return properties;
    }

    /** Sentinels go first, so that they do not take the stop for a failure. */
    @Override
    public void close() {
        Stream.of(sentinels, nodes)
                .forEach(group ->
                        Child.stop(group.stream().map(RedisNode::process).toList()));
    }

    String storage() {
        return """
                appendonly yes
                save ""
                maxmemory-policy noeviction
                masterauth %s
                repl-diskless-sync-delay 0
                """.formatted(password);
    }

    /** Settings go in a file: it keeps the password off the command line, and a failover rewrites it. */
    void launch(RedisNode node, String settings) throws IOException {
        String listener = certificate == null
                ? "port %d\n".formatted(node.port())
                : """
                port 0
                tls-port %1$d
                tls-cert-file "%2$s"
                tls-ca-cert-file "%2$s"
                tls-key-file "%3$s"
                tls-auth-clients no
                tls-replication yes
                tls-cluster yes
                """.formatted(node.port(), certificate.file(), certificate.keyFile());
        Folders.writePrivate(
                node.file(CONFIG),
                "bind %s\nrequirepass %s\n".formatted(Ports.LOOPBACK, password) + listener + settings);
        node.start();
    }

    private RedisNode node(String name, int number, Path home, Path logs, String... command) throws IOException {
        String label = name + "-" + number;
        Path folder = Folders.createPrivate(home.resolve(label));
        int port = topology == RedisTopology.CLUSTER ? Ports.freePair(ClusterSetup.BUS_OFFSET) : Ports.free();
        var builder = new ProcessBuilder(command).directory(folder.toFile());
        var sockets = certificate == null ? SocketFactory.getDefault() : certificate.sockets();
        return new RedisNode(
                new Child(name, builder, logs.resolve(label + ".log"), Child.Signals.USUAL),
                folder,
                new RedisClient(sockets, port, password));
    }

    private static String addresses(List<RedisNode> nodes) {
        return nodes.stream().map(RedisNode::address).collect(Collectors.joining(","));
    }
}
