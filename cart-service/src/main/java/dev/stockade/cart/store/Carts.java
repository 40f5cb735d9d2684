package dev.stockade.cart.store;

import static java.util.Objects.requireNonNull;

import dev.stockade.contracts.CartContents;
import dev.stockade.contracts.Item;
import dev.stockade.support.Digests;
import dev.stockade.support.ErrorCode;
import dev.stockade.support.Inputs;
import dev.stockade.support.Refusal;
import dev.stockade.support.servlet.IdempotencyKey;
import java.time.Duration;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HexFormat;
import java.util.List;
import java.util.Map;
import java.util.TreeMap;
import java.util.UUID;
import java.util.concurrent.ThreadLocalRandom;
import java.util.function.Supplier;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import org.springframework.core.NestedExceptionUtils;
import org.springframework.core.io.ClassPathResource;
import org.springframework.dao.DataAccessException;
import org.springframework.data.redis.core.StringRedisTemplate;
import org.springframework.data.redis.core.script.RedisScript;
import org.springframework.stereotype.Component;

/** Carts in Redis. Each change is one script, so parallel changes all count. */
@Component
public class Carts {

    private static final Logger log = LoggerFactory.getLogger(Carts.class);
    private static final String LINE = "line:";
    private static final String LIFETIME_SECONDS =
            Long.toString(Duration.ofDays(30).toSeconds());
    private static final RedisScript<?> CHANGE = RedisScript.of(new ClassPathResource("lua/change.lua"), List.class);
    private static final RedisScript<String> CLEAR =
            RedisScript.of(new ClassPathResource("lua/clear.lua"), String.class);

    private final StringRedisTemplate redis;
    private final RedisConnection connection;

    Carts(StringRedisTemplate redis, RedisConnection connection) {
        this.redis = redis;
        this.connection = connection;
    }

    public CartContents read(String buyerId) {
        return contentsOf(inRedis(() -> redis.<String, String>opsForHash().entries(keyOf(buyerId))));
    }

    /** With a key, the units are added once however often this is called. */
    public CartContents add(String buyerId, String sku, int quantity, @Nullable IdempotencyKey key) {
        return change(buyerId, key == null ? randomToken() : Digests.hex(key.value()), "ADD", sku, quantity);
    }

    /** A quantity of 0 removes the line. */
    public CartContents set(String buyerId, String sku, int quantity) {
        return change(buyerId, randomToken(), "SET", sku, quantity);
    }

    void clear(String buyerId, UUID orderId, String cartVersion, List<Item> ordered) {
        var arguments = new ArrayList<>(
                List.of(orderId.toString(), cartVersion.split("\\.", 2)[0], randomToken(), LIFETIME_SECONDS));
        ordered.forEach(line -> arguments.addAll(List.of(Inputs.keyOf(line.sku()), Integer.toString(line.quantity()))));
        String cart = keyOf(buyerId);
        inRedis(() -> redis.execute(CLEAR, List.of(cart, cart + ":orders"), arguments.toArray()));
    }

    void delete(String buyerId) {
        String cart = keyOf(buyerId);
        inRedis(() -> redis.delete(List.of(cart, cart + ":orders", cart + ":changes")));
    }

    private CartContents change(String buyerId, String changeId, String mode, String sku, int quantity) {
        String cart = keyOf(buyerId);
        String product = Inputs.keyOf(sku);
        Object[] arguments = Stream.of(
                        changeId,
                        product + "*" + quantity,
                        randomToken(),
                        mode,
                        product,
                        quantity,
                        Inputs.MAX_QUANTITY,
                        Inputs.MAX_LINES,
                        LIFETIME_SECONDS)
                .map(String::valueOf)
                .toArray();
        var reply = (List<?>) inRedis(() -> redis.execute(CHANGE, List.of(cart, cart + ":changes"), arguments));
        Refusal refusal = switch ((String) reply.get(0)) {
            case "CHANGED", "REPEATED" -> null;
            case "KEY_REUSED" -> Refusal.KEY_REUSED;
            case "TOO_MANY_UNITS" ->
                ErrorCode.INVALID_REQUEST.because("A line holds at most " + Inputs.MAX_QUANTITY + " units.", sku);
            case "TOO_MANY_LINES" ->
                ErrorCode.INVALID_REQUEST.because("A cart holds at most " + Inputs.MAX_LINES + " lines.", sku);
            default -> throw new IllegalStateException("change.lua replied " + reply.get(0));
        };
        if (refusal != null) {
            throw refusal.raise();
        }
        var fields = new HashMap<String, String>();
        for (int i = 1; i < reply.size(); i += 2) {
            fields.put((String) reply.get(i), (String) reply.get(i + 1));
        }
        return contentsOf(fields);
    }

    /** A version is the cart's origin and its last change, both random: a counter would repeat after Redis loses data. */
    private static CartContents contentsOf(Map<String, String> fields) {
        var lines = new TreeMap<>(fields)
                .entrySet().stream()
                        .filter(field -> field.getKey().startsWith(LINE))
                        .map(field ->
                                new Item(field.getKey().substring(LINE.length()), Integer.parseInt(field.getValue())))
                        .toList();
        return new CartContents(fields.isEmpty() ? "new" : fields.get("origin") + "." + fields.get("version"), lines);
    }

    private <T> T inRedis(Supplier<@Nullable T> command) {
        try {
            return requireNonNull(command.get());
        } catch (DataAccessException failure) {
            log.warn(
                    "Redis failed: {}",
                    NestedExceptionUtils.getMostSpecificCause(failure).toString());
            connection.reconnect();
            throw Refusal.UNAVAILABLE.raise();
        }
    }

    /** A digest, so that braces in a buyer's id cannot choose the slot or reach another key. */
    private static String keyOf(String buyerId) {
        return "stockade:cart:{" + Digests.hex(buyerId) + "}";
    }

    private static String randomToken() {
        return HexFormat.of().toHexDigits(ThreadLocalRandom.current().nextLong());
    }
}
