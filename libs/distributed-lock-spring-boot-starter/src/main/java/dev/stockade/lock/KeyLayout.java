package dev.stockade.lock;

import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;

/**
 * Where locks live in Redis.
 *
 * <p>A script sees one slot of a Cluster. A slot for each key would cost a script for each key, and one for each name
 * would load one node, so a name's keys are hashed into 16 slots. Each key is still a lock of its own.
 */
record KeyLayout(String prefix, boolean cluster) {

    /** One claim for each slot, in an order that every process agrees on. */
    List<Claim> claims(String owner, LockRequest request) {
        Map<Integer, List<String>> shards = new TreeMap<>();
        for (String key : request.keys()) {
            shards.computeIfAbsent(shardOf(key), shard -> new ArrayList<>()).add(key);
        }
        List<Claim> claims = new ArrayList<>(shards.size());
        shards.forEach((shard, keys) -> {
            // The first pair of braces decides the slot, so braces in a user's key are only text.
            String tagged = prefix + "{" + request.name() + (cluster ? "/" + shard : "") + "}";
            List<Object> redisKeys = new ArrayList<>(keys.size() + 1);
            redisKeys.add(tagged + "!abandoned:" + owner);
            keys.forEach(key -> redisKeys.add(tagged + ":" + key));
            claims.add(new Claim(owner, redisKeys));
        });
        return claims;
    }

    String fence(String name) {
        return prefix + "{" + name + "}!fence";
    }

    String channelPrefix() {
        return prefix + "wake:";
    }

    /** The top four bits of a Fibonacci hash; {@code String.hashCode} is the same in every JVM. */
    private int shardOf(String key) {
        return cluster ? (key.hashCode() * 0x9E3779B9) >>> 28 : 0;
    }
}
