package dev.stockade.support.access;

import dev.stockade.support.Digests;
import java.util.Map;
import java.util.Set;

/**
 * What order-service tells the gateways about who may call. Tokens and buyers' ids are in it as their
 * digests, so it holds no token and its size has a small bound. Staff are in it by their ids.
 */
public record AccessList(
        String version, Map<String, Key> keys, Map<String, Staff> staff, Set<String> blockedBuyers, String blockKey) {

    public static final String TOKEN_PREFIX = "stk_";

    public record Key(String name, Set<Scope> scopes) {}

    public record Staff(String email, Role role) {}

    /** A token is 256 random bits, which leaves nothing for a salt or a slow hash to protect. */
    public static String digestOf(String token) {
        return Digests.hex(token);
    }

    /** Under the shop's own key, since a block outlives the erasure of its buyer. */
    public static String digestOfBuyer(String blockKey, String buyerId) {
        return Digests.hex(blockKey, buyerId);
    }
}
