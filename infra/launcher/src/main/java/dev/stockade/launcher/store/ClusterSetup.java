package dev.stockade.launcher.store;

import dev.stockade.launcher.process.Folders;
import dev.stockade.launcher.process.Ports;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;

/** Forms a Redis Cluster, or brings back on new ports the one that was formed before. */
record ClusterSetup(Redis redis) {

    /** Nodes talk to each other on the port this far above the clients'. */
    static final int BUS_OFFSET = 10_000;

    private static final int SLOTS = 16_384;
    private static final String MEMBERS = "nodes.conf";
    private static final String SETTINGS = """
            cluster-enabled yes
            cluster-node-timeout 1500
            cluster-replica-validity-factor 0
            cluster-require-full-coverage no
            """;

    void start() throws IOException {
        List<RedisNode> nodes = redis.nodes();
        Path formed = nodes.get(0).file("formed");
        boolean isNew = !Files.exists(formed);
        for (RedisNode node : nodes) {
            if (isNew) {
                Files.deleteIfExists(node.file(MEMBERS));
            } else {
                announceNewPort(node);
            }
        }
        for (RedisNode node : nodes) {
            redis.launch(node, redis.storage() + SETTINGS);
        }
        if (isNew) {
            form(nodes.subList(0, nodes.size() / 2), nodes.subList(nodes.size() / 2, nodes.size()));
        }
        for (RedisNode node : nodes) {
            node.awaitReply("serve every slot", "cluster_state:ok", "CLUSTER", "INFO");
            node.awaitReply("serve every slot", "cluster_slots_ok:" + SLOTS, "CLUSTER", "INFO");
            node.process()
                    .await(
                            "join its shard",
                            () -> node.call("INFO", "replication")
                                    .matches("(?s).*(master_link_status:up|state=online).*"));
            node.process().await("learn of the replicas", () -> replicasKnownTo(node) == nodes.size() / 2);
        }
        Folders.writePrivate(formed, "");
    }

    private void form(List<RedisNode> masters, List<RedisNode> replicas) {
        for (int i = 0; i < masters.size(); i++) {
            Stream<String> slots = IntStream.range(SLOTS * i / masters.size(), SLOTS * (i + 1) / masters.size())
                    .mapToObj(Integer::toString);
            masters.get(i)
                    .call(Stream.concat(Stream.of("CLUSTER", "ADDSLOTS"), slots).toArray(String[]::new));
            masters.get(i).call("CLUSTER", "SET-CONFIG-EPOCH", Integer.toString(i + 1));
        }
        // Introducing every pair is quicker than waiting for gossip.
        List<RedisNode> nodes = redis.nodes();
        for (int i = 0; i < nodes.size(); i++) {
            for (RedisNode earlier : nodes.subList(0, i)) {
                nodes.get(i).call("CLUSTER", "MEET", Ports.LOOPBACK, Integer.toString(earlier.port()));
            }
        }
        for (int i = 0; i < masters.size(); i++) {
            String masterId = masters.get(i).call("CLUSTER", "MYID");
            replicas.get(i).awaitReply("meet its master", "OK", "CLUSTER", "REPLICATE", masterId);
        }
    }

    /** Each node keeps a list of the members, a line each, that starts with the member's id and address. */
    private void announceNewPort(RedisNode moved) throws IOException {
        String id = Files.readString(moved.file(MEMBERS)).replaceFirst("(?sm).*^(\\w+) \\S+ myself.*", "$1");
        String address = "%s %s@%d".formatted(id, moved.address(), moved.port() + BUS_OFFSET);
        for (RedisNode node : redis.nodes()) {
            Path members = node.file(MEMBERS);
            Folders.writePrivate(members, Files.readString(members).replaceFirst("(?m)^" + id + " [^ ,]+", address));
        }
    }

    private static long replicasKnownTo(RedisNode node) {
        return node.call("CLUSTER", "NODES")
                .lines()
                .filter(member -> member.contains("slave"))
                .count();
    }
}
