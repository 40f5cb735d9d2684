package dev.stockade.lock;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.stockade.launcher.store.Database;
import dev.stockade.stores.TestPostgres;
import dev.stockade.stores.TestRedis;
import java.util.Map;
import java.util.UUID;
import java.util.concurrent.atomic.AtomicReference;
import javax.sql.DataSource;
import org.assertj.core.api.ThrowableAssert;
import org.junit.jupiter.api.AfterAll;
import org.junit.jupiter.api.BeforeAll;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;
import org.springframework.context.annotation.Bean;
import org.springframework.context.annotation.Configuration;
import org.springframework.jdbc.core.simple.JdbcClient;
import org.springframework.jdbc.datasource.DataSourceTransactionManager;
import org.springframework.jdbc.datasource.DriverManagerDataSource;
import org.springframework.transaction.PlatformTransactionManager;
import org.springframework.transaction.annotation.EnableTransactionManagement;
import org.springframework.transaction.annotation.Transactional;
import org.springframework.transaction.support.TransactionSynchronization;
import org.springframework.transaction.support.TransactionSynchronizationManager;
import org.springframework.transaction.support.TransactionTemplate;

class TransactionTest {

    private static App app;
    private static Notes notes;
    private static JdbcClient sql;
    private static TransactionTemplate transaction;

    private final String key = UUID.randomUUID().toString();
    private final double lostBefore = app.lost("note");

    @Configuration(proxyBeanMethods = false)
    @EnableTransactionManagement
    static class Jdbc {
        @Bean
        DataSource dataSource() {
            Database database = TestPostgres.shared().newDatabase();
            return new DriverManagerDataSource(database.url(), database.username(), database.password());
        }

        @Bean
        PlatformTransactionManager transactionManager(DataSource dataSource) {
            return new DataSourceTransactionManager(dataSource);
        }
    }

    static class Notes {
        @DistributedLock(name = "note", keys = "#key")
        @Transactional
        void write(String key, Runnable then) {
            insert(key);
            then.run();
        }

        @DistributedLock(name = "note", keys = "#key", checkBeforeCommit = false)
        @Transactional
        void writeUnchecked(String key, Runnable then) {
            insert(key);
            then.run();
        }

        @DistributedLock(name = "note", keys = "#key")
        void locked(String key, Runnable work) {
            work.run();
        }
    }

    @BeforeAll
    static void start() {
        // A long lease keeps the watchdog away, so that only the check can find a loss.
        var settings = App.with(TestRedis.shared().springProperties(), "distributed-lock.lease", "10m");
        app = App.start(settings, Jdbc.class, Notes.class);
        notes = app.bean(Notes.class);
        sql = JdbcClient.create(app.bean(DataSource.class));
        transaction = new TransactionTemplate(app.bean(PlatformTransactionManager.class));
        sql.sql("CREATE TABLE note (key text); CREATE TABLE account (id text, owner text, fence bigint DEFAULT 0)")
                .update();
    }

    @AfterAll
    static void stop() {
        app.close();
    }

    private static void insert(String key) {
        sql.sql("INSERT INTO note VALUES (?)").param(key).update();
    }

    private static void afterCommit(Runnable work) {
        TransactionSynchronizationManager.registerSynchronization(new TransactionSynchronization() {
            @Override
            public void afterCommit() {
                work.run();
            }
        });
    }

    private int rows() {
        return sql.sql("SELECT count(*) FROM note WHERE key = ?")
                .param(key)
                .query(Integer.class)
                .single();
    }

    private void lose() {
        app.makeRedisForget("note", key);
    }

    private boolean isFree() {
        return app.isFree("note", key);
    }

    private void assertRolledBack(ThrowableAssert.ThrowingCallable work) {
        assertThatThrownBy(work).isInstanceOf(LockLostException.class).hasMessageContaining("'note'");
        assertThat(rows()).isZero();
        assertThat(app.lost("note")).isEqualTo(lostBefore + 1);
    }

    @Test
    void theLockOutlastsTheMethodsOwnCommit() {
        notes.write(key, () -> afterCommit(() -> assertThat(isFree()).isFalse()));

        assertThat(rows()).isOne();
        assertThat(isFree()).isTrue();
    }

    @ParameterizedTest(name = "rollback: {0}")
    @ValueSource(booleans = {false, true})
    void theLockIsKeptUntilTheCallersTransactionEnds(boolean rollback) {
        transaction.executeWithoutResult(status -> {
            notes.write(key, () -> {});
            notes.write(key, () -> {});
            assertThat(isFree()).isFalse();
            assertThat(ThreadLocks.ofThisThread().handles()).hasSize(1);
            afterCommit(() -> assertThat(isFree()).isFalse());
            if (rollback) {
                status.setRollbackOnly();
            }
        });

        assertThat(rows()).isEqualTo(rollback ? 0 : 2);
        assertThat(isFree()).isTrue();
    }

    @Test
    void soIsOneThatTheProgrammaticApiCloses() {
        transaction.executeWithoutResult(status -> {
            app.acquire(LockRequest.of("note", key)).close();
            assertThat(isFree()).isFalse();
        });

        assertThat(isFree()).isTrue();
    }

    @Test
    void aLostLockRollsBackTheMethodsOwnTransaction() {
        assertRolledBack(() -> notes.write(key, this::lose));
    }

    @Test
    void aLostLockRollsBackATransactionOpenedInsideTheMethod() {
        assertRolledBack(() -> notes.locked(
                key,
                () -> transaction.executeWithoutResult(status -> {
                    insert(key);
                    lose();
                })));
    }

    @ParameterizedTest(name = "its manager is a bean: {0}")
    @ValueSource(booleans = {true, false})
    void aLockLostAfterTheMethodRollsBackTheCallersTransaction(boolean managed) {
        var callers = managed
                ? transaction
                : new TransactionTemplate(new DataSourceTransactionManager(app.bean(DataSource.class)));

        assertRolledBack(() -> callers.executeWithoutResult(status -> {
            notes.write(key, () -> {});
            lose();
        }));
    }

    @Test
    void aHolderThatWasReplacedRollsBackAndLeavesItsSuccessorAlone() {
        var successor = new AtomicReference<HeldLock>();

        assertRolledBack(() -> notes.write(key, () -> {
            lose();
            successor.set(app.holdElsewhere(LockRequest.of("note", key)));
        }));

        assertThat(successor.get().isHeld()).isTrue();
        successor.get().close();
    }

    @Test
    void aLossAfterTheCommitIsCountedAndIsNoError() {
        notes.write(key, () -> afterCommit(this::lose));

        assertThat(rows()).isOne();
        assertThat(app.lost("note")).isEqualTo(lostBefore + 1);
    }

    @Test
    void withTheCheckOffTheCommitDoesNotAskRedis() {
        notes.writeUnchecked(key, this::lose);

        assertThat(rows()).isOne();
        assertThat(app.lost("note")).isEqualTo(lostBefore + 1);
    }

    @Test
    void aLockTakenAfterTheCommitIsStillReleased() {
        transaction.executeWithoutResult(status -> afterCommit(() -> notes.locked(key, () -> {})));

        assertThat(isFree()).isTrue();
    }

    @Test
    void theReadmesSqlRefusesAHolderThatWasReplaced() {
        sql.sql("INSERT INTO account (id) VALUES (?)").param(key).update();

        try (HeldLock paused = app.acquire(LockRequest.of("note", key))) {
            long stale = paused.fencingToken();
            lose();
            try (HeldLock successor = app.holdElsewhere(LockRequest.of("note", key))) {
                assertThat(fencedUpdate("successor", successor.fencingToken())).isOne();
                assertThat(fencedUpdate("successor again", successor.fencingToken()))
                        .isOne();
            }
            assertThat(fencedUpdate("paused", stale)).isZero();
        }
    }

    private int fencedUpdate(String owner, long token) {
        return sql.sql("UPDATE account SET owner = :owner, fence = :token WHERE id = :id AND fence <= :token")
                .params(Map.of("owner", owner, "token", token, "id", key))
                .update();
    }
}
