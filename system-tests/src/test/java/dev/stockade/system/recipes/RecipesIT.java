package dev.stockade.system.recipes;

import static dev.stockade.system.recipes.HeldSale.Moment.HAS_COMMITTED;
import static dev.stockade.system.recipes.HeldSale.Moment.HAS_LOCKED_AND_DEDUCTED;
import static dev.stockade.system.recipes.HeldSale.Moment.HAS_READ_THE_STOCK;
import static dev.stockade.system.recipes.Instance.SOLD;
import static dev.stockade.system.recipes.Instance.SOLD_EARLIER;
import static dev.stockade.system.recipes.Instance.requestFor;
import static dev.stockade.system.recipes.Recipes.NOTHING;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.awaitility.Awaitility.await;

import dev.stockade.system.ShopClient;
import java.time.Duration;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.MethodOrderer;
import org.junit.jupiter.api.Order;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.TestMethodOrder;
import org.redisson.config.ReadMode;

/**
 * Each test forces one interleaving on a recipe and asserts the damage, and then forces it on Stockade's real services
 * and asserts that there is none. Instance A is the one that is held up; B is the other. docs/recipes.md tells the story.
 */
@TestMethodOrder(MethodOrderer.OrderAnnotation.class)
class RecipesIT {

    private static final String SOLD_OUT = "SOLD_OUT";

    private static Stage stage;
    private static Recipes recipeA;
    private static Recipes recipeB;
    private static Instance a;
    private static Instance b;

    private final String lock = ShopClient.unique("checkout");

    @BeforeAll
    static void open() {
        stage = new Stage();
        recipeA = new Recipes(stage.client());
        recipeB = new Recipes(stage.client());
        a = stage.instance(0);
        b = stage.instance(1);
    }

    @AfterAll
    static void close() {
        try {
            stage.awaitAnOrderForEachUnit();
        } finally {
            stage.close();
        }
    }

    @Test
    void twoInstancesReadTheSameNumber() throws Exception {
        String plain = stage.counter(1);
        assertThat(recipeA.readSubtractWrite(
                        plain,
                        () -> assertThat(recipeB.readSubtractWrite(plain, NOTHING))
                                .isTrue()))
                .as("the last unit is sold again")
                .isTrue();
        String guarded = stage.counter(1);
        assertThat(recipeA.underSynchronized(
                        guarded,
                        () -> assertThat(recipeB.underSynchronized(guarded, NOTHING))
                                .isTrue()))
                .as("the last unit is sold again: each instance has its own monitor")
                .isTrue();

        String sku = stage.productWithLeft(1);
        try (HeldSale first = a.sendUntil(HAS_READ_THE_STOCK, requestFor(sku))) {
            assertThat(b.sell(sku)).isEqualTo(SOLD);
            assertThat(first.finish()).isEqualTo(SOLD_OUT);
        }
        stage.assertSoldExactlyOut(sku);
    }

    @Test
    void allProductsQueueBehindOneLock() throws Exception {
        String plenty = stage.counter(100);
        recipeA.underOneSetnxLock(
                lock,
                stage.counter(1),
                () -> assertThat(recipeB.underOneSetnxLock(lock, plenty, NOTHING))
                        .as("a buyer of another product, which is in stock, is served")
                        .isFalse());

        String slow = stage.productWithLeft(2);
        String other = stage.productWithLeft(1);
        try (HeldSale first = a.sendUntil(HAS_LOCKED_AND_DEDUCTED, requestFor(slow))) {
            long timeouts = stage.lockTimeouts(b);
            assertThat(b.sell(other)).isEqualTo(SOLD);
            assertThat(stage.lockTimeouts(b)).isEqualTo(timeouts);

            // Even a buyer of the same product is served, by the ledger, when the wait runs out.
            assertThat(b.sell(slow)).isEqualTo(SOLD);
            assertThat(stage.lockTimeouts(b)).isEqualTo(timeouts + 1);
            assertThat(first.finish()).isEqualTo(SOLD);
        }
        stage.assertSoldExactlyOut(slow, other);
    }

    @Test
    void aSlowHolderDeletesItsSuccessorsLock() throws Exception {
        recipeA.underOneSetnxLock(lock, stage.counter(1), () -> {
            recipeB.value(lock).expire(Duration.ofMillis(1));
            await().until(() -> recipeB.value(lock).setIfAbsent("the successor's"));
        });
        assertThat(recipeB.value(lock).get()).as("the successor's lock").isNull();

        String sku = stage.productWithLeft(2);
        try (HeldSale slow = a.sendUntil(HAS_LOCKED_AND_DEDUCTED, requestFor(sku))) {
            slow.freezeJvm();
            stage.awaitLockLapsed(sku);
            try (HeldSale successor = b.sendUntil(HAS_LOCKED_AND_DEDUCTED, requestFor(sku))) {
                String owner = stage.lockOwner(sku);
                assertThat(slow.finish()).isEqualTo(SOLD);
                assertThat(stage.lockOwner(sku)).isEqualTo(owner);
                assertThat(successor.finish()).isEqualTo(SOLD);
            }
        }
        stage.assertSoldExactlyOut(sku);
    }

    @Test
    void aPausedHolderOutlivesItsWatchdogsLease() throws Exception {
        String counter = stage.counter(1);
        try (RedissonBuyer paused = new RedissonBuyer(stage.redis(), counter)) {
            paused.freeze();
            assertThat(recipeB.underRedissonLock(counter, NOTHING)).isTrue();
            assertThat(paused.finish()).as("the last unit is sold again").isTrue();
        }

        String sku = stage.productWithLeft(1);
        try (HeldSale paused = a.sendUntil(HAS_LOCKED_AND_DEDUCTED, requestFor(sku))) {
            paused.freezeJvm();
            stage.awaitLockLapsed(sku);
            assertThat(b.sell(sku)).isEqualTo(SOLD);
            assertThat(paused.finish()).isEqualTo(SOLD_OUT);
        }
        stage.assertSoldExactlyOut(sku);
    }

    @Test
    void oneScriptCannotCoverACartOnCluster() {
        assertThatThrownBy(() -> recipeA.inLua(stage.hash("{shoes}", 1), stage.hash("{socks}", 1)))
                .hasMessageContaining("CROSSSLOT");

        String shoes = stage.productWithLeft(2);
        String socks = stage.productInAnotherSlotThan(shoes, 1);
        assertThat(a.sell(shoes, socks)).isEqualTo(SOLD);
        assertThat(a.sell(shoes, socks)).isEqualTo(SOLD_OUT);
        assertThat(b.sell(shoes)).as("the refused cart took no shoes").isEqualTo(SOLD);
        stage.assertSoldExactlyOut(shoes, socks);
    }

    @Test
    void aResendDeductsTwice() throws Exception {
        String hash = stage.hash("", 2);
        recipeA.inLua(hash); // Its answer is lost, so the buyer's request is sent again.
        assertThat(recipeB.inLua(hash)).isTrue();
        assertThat(recipeB.inLua(hash))
                .as("the second buyer gets the second unit")
                .isFalse();

        String sku = stage.productWithLeft(2);
        var request = requestFor(sku);
        try (HeldSale unanswered = a.sendUntil(HAS_COMMITTED, request)) {
            assertThat(b.send(request)).isEqualTo(SOLD_EARLIER);
            assertThat(b.sell(sku)).isEqualTo(SOLD);
            assertThat(unanswered.finish()).isEqualTo(SOLD);
        }
        stage.assertSoldExactlyOut(sku);
    }

    @Test
    void aReplicaGivesAStaleRead() {
        String counter = stage.counter(1);
        String sku = stage.productWithLeft(1);
        var redissonsDefault = new Recipes(stage.redis().connect(ReadMode.SLAVE));

        try (var unused = stage.redis().makeReplicasLag()) {
            assertThat(redissonsDefault.underOneSetnxLock(lock, counter, NOTHING))
                    .isTrue();
            assertThat(redissonsDefault.underOneSetnxLock(lock, counter, NOTHING))
                    .as("the last unit is sold again, with nobody else about")
                    .isTrue();

            assertThat(a.sell(sku)).isEqualTo(SOLD);
            assertThat(a.sell(sku)).isEqualTo(SOLD_OUT);
        } finally {
            redissonsDefault.redis().shutdown();
        }
        stage.assertSoldExactlyOut(sku);
    }

    /** After the others, which need instance A. */
    @Test
    @Order(Order.DEFAULT + 1)
    void aCrashBetweenSetnxAndExpireLocksForEver() throws Exception {
        String counter = stage.counter(1);
        assertThatThrownBy(() -> recipeA.underSetnxThenExpire(lock, counter, () -> {
                    throw new IllegalStateException("crash");
                }))
                .hasMessage("crash");
        assertThat(recipeB.value(lock).remainTimeToLive()).as("-1 is no expiry").isEqualTo(-1);
        assertThat(recipeB.underSetnxThenExpire(lock, counter, NOTHING)).isFalse();

        String sku = stage.productWithLeft(1);
        try (HeldSale unused = a.sendUntil(HAS_LOCKED_AND_DEDUCTED, requestFor(sku))) {
            assertThat(stage.lockOwner(sku)).isNotEmpty();
            stage.kill(a);
        }
        assertThat(b.sell(sku))
                .as("the unit that the dead instance had deducted")
                .isEqualTo(SOLD);
        stage.awaitLockLapsed(sku);
        stage.assertSoldExactlyOut(sku);
    }

    /** Last, because for a while after a failover the services may sell without Redis. */
    @Test
    @Order(Order.DEFAULT + 2)
    void aFailoverForgetsSales() {
        String hash = stage.hash("", 1);
        String sku = stage.productWithLeft(1);

        try (var lag = stage.redis().makeReplicasLag()) {
            assertThat(recipeA.inLua(hash)).isTrue();
            assertThat(b.sell(sku)).isEqualTo(SOLD);
            lag.failOver();
        }
        await("Stockade's counter to offer the sold unit").ignoreExceptions().until(() -> stage.counted(sku) == 1);
        await("the recipe's client to find the new master").ignoreExceptions().until(() -> stage.soldIn(hash) == 0);

        assertThat(recipeB.inLua(hash)).as("the last unit is sold again").isTrue();

        await("the ledger to refuse each buyer, and to put the counter right").until(() -> {
            assertThat(b.sell(sku)).isEqualTo(SOLD_OUT);
            return stage.counted(sku) == 0;
        });
        stage.assertSoldExactlyOut(sku);
    }
}
