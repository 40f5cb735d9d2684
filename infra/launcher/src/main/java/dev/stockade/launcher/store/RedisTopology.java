package dev.stockade.launcher.store;

/** How many Redis processes there are, and how they find each other. */
public enum RedisTopology {
    SINGLE(1, 0),

    /** A master, two replicas and three sentinels. */
    SENTINEL(3, 3),

    /** Three masters with a replica each. */
    CLUSTER(6, 0);

    final int nodes;
    final int sentinels;

    RedisTopology(int nodes, int sentinels) {
        this.nodes = nodes;
        this.sentinels = sentinels;
    }
}
