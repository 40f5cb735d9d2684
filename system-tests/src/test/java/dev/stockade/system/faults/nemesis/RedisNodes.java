package dev.stockade.system.faults.nemesis;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.stockade.launcher.ShopState.Member;
import dev.stockade.launcher.store.RedisTopology;
import dev.stockade.system.RunningShop;
import java.util.List;
import java.util.random.RandomGenerator;

/** The Redis processes of a shop, in the roles that they have at the moment. */
public record RedisNodes(RunningShop shop, RedisTopology topology) {

    public List<Member> all() {
        return shop.processes("redis");
    }

    /** Every node is asked, so all must be running. */
    List<Member> masters() {
        return all().stream().filter(this::isMaster).toList();
    }

    Member anyMaster(RandomGenerator random) {
        List<Member> masters = masters();
        return masters.get(random.nextInt(masters.size()));
    }

    List<Member> replicasOf(Member master) {
        return all().stream()
                .filter(node -> replication(node, "master_port").equals(Integer.toString(master.port())))
                .toList();
    }

    boolean isMaster(Member node) {
        return replication(node, "role").equals("master");
    }

    long offset(Member node) {
        return Long.parseLong(replication(node, "master_repl_offset"));
    }

    String call(Member node, String... command) {
        return shop.redis(node).call(command);
    }

    /** Every node refuses writes for want of memory. */
    public void whileFull(Runnable meanwhile) {
        List<Member> nodes = all();
        try {
            nodes.forEach(node -> call(node, "CONFIG", "SET", "maxmemory", "1"));
            for (Member master : masters()) {
                assertThat(call(master, "CONFIG", "GET", "maxmemory-policy")).endsWith("noeviction");
                if (topology != RedisTopology.CLUSTER) {
                    assertThatThrownBy(() -> call(master, "SET", "probe", "")).hasMessageContaining("OOM");
                }
            }
            meanwhile.run();
        } finally {
            nodes.forEach(node -> call(node, "CONFIG", "SET", "maxmemory", "0"));
        }
    }

    boolean areWhole() {
        List<Member> masters = masters();
        int replicasEach = (all().size() - masters.size()) / masters.size();
        boolean replicated = masters.size() == (topology == RedisTopology.CLUSTER ? all().size() / 2 : 1)
                && masters.stream()
                        .allMatch(master -> replicasOf(master).stream()
                                        .filter(replica -> replication(replica, "master_link_status")
                                                .equals("up"))
                                        .count()
                                == replicasEach);
        return replicated
                && switch (topology) {
                    case SINGLE -> call(masters.get(0), "PING").equals("PONG");
                    case SENTINEL ->
                        shop.processes("redis-sentinel").stream()
                                .allMatch(sentinel -> call(sentinel, "INFO", "sentinel")
                                        .contains("status=ok,address=127.0.0.1:%d,"
                                                .formatted(masters.get(0).port())));
                    case CLUSTER ->
                        all().stream()
                                .noneMatch(
                                        node -> call(node, "CLUSTER", "NODES").contains("fail"));
                };
    }

    private String replication(Member node, String field) {
        return call(node, "INFO", "replication")
                .lines()
                .filter(line -> line.startsWith(field + ":"))
                .map(line -> line.substring(field.length() + 1))
                .findAny()
                .orElse("");
    }
}
