package dev.stockade.cart.store;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.stockade.contracts.CartContents;
import dev.stockade.contracts.Item;
import dev.stockade.stores.TestRedis;
import dev.stockade.support.servlet.IdempotencyKey;
import java.util.UUID;
import java.util.stream.IntStream;
import org.junit.jupiter.api.Test;
import org.springframework.beans.factory.annotation.Autowired;
import org.springframework.boot.test.context.SpringBootTest;
import org.springframework.data.redis.core.StringRedisTemplate;
import org.springframework.test.context.DynamicPropertyRegistry;
import org.springframework.test.context.DynamicPropertySource;

@SpringBootTest(
        properties = {
            "stockade.internal-token=0123456789abcdef0123456789abcdef",
            "stockade.services.inventory=http://127.0.0.1:1",
            "spring.data.redis.timeout=20s",
            "spring.data.redis.connect-timeout=20s"
        })
class CartsTest {

    private final String buyer = "{odd} buyer:" + UUID.randomUUID();

    @Autowired
    private Carts carts;

    @Autowired
    private StringRedisTemplate redis;

    @DynamicPropertySource
    static void redis(DynamicPropertyRegistry settings) {
        TestRedis.shared().springProperties().forEach((name, value) -> settings.add(name, () -> value));
    }

    @Test
    void parallelAddsAllCountAndEachHasItsOwnVersion() {
        var versions = IntStream.range(0, 40)
                .parallel()
                .mapToObj(i ->
                        carts.add(buyer, i % 2 == 0 ? "Cap" : "CAP", 1, null).version())
                .toList();
        assertThat(versions).doesNotHaveDuplicates();
        assertThat(carts.read(buyer).lines()).containsExactly(new Item("cap", 40));
    }

    @Test
    void aKeyAddsOnceAndOnlyItsOwnLine() {
        var key = new IdempotencyKey("a key");
        assertThat(carts.add(buyer, "cap", 2, key)).isEqualTo(carts.add(buyer, "cap", 2, key));
        assertThatThrownBy(() -> carts.add(buyer, "cap", 3, key)).hasMessageStartingWith("KEY_REUSED");
        assertThat(carts.read(buyer).lines()).containsExactly(new Item("cap", 2));
    }

    @Test
    void aChangePastALimitLeavesTheCartAsItWas() {
        IntStream.range(0, 100).forEach(i -> carts.set(buyer, "sku-" + i, 10_000));
        CartContents full = carts.read(buyer);
        assertThatThrownBy(() -> carts.add(buyer, "sku-0", 1, null)).hasMessageContaining("at most 10000 units");
        assertThatThrownBy(() -> carts.add(buyer, "another", 1, null)).hasMessageContaining("at most 100 lines");
        assertThat(carts.read(buyer)).isEqualTo(full);
        assertThat(carts.set(buyer, "sku-0", 0).lines()).hasSize(99);
    }

    @Test
    void anOrderTakesItsUnitsOutOnceAndLeavesWhatWasAddedSince() {
        carts.add(buyer, "hat", 1, null);
        CartContents ordered = carts.add(buyer, "cap", 2, null);
        carts.add(buyer, "cap", 3, null);
        UUID order = UUID.randomUUID();
        carts.clear(buyer, order, ordered.version(), ordered.lines());
        carts.clear(buyer, order, ordered.version(), ordered.lines());
        assertThat(carts.read(buyer).lines()).containsExactly(new Item("cap", 3));
    }

    @Test
    void aLateClearanceSparesACartThatWasFilledAgainAfterRedisLostIt() {
        CartContents ordered = carts.add(buyer, "cap", 2, null);
        redis.delete(redis.keys("stockade:cart:*"));
        CartContents refilled = carts.add(buyer, "cap", 2, null);
        carts.clear(buyer, UUID.randomUUID(), ordered.version(), ordered.lines());
        assertThat(carts.read(buyer)).isEqualTo(refilled).isNotEqualTo(ordered);
    }
}
