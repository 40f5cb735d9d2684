package dev.stockade.system.faults.nemesis;

import static dev.stockade.system.faults.workload.Threads.sleep;

import dev.stockade.launcher.ShopState.Member;
import dev.stockade.launcher.process.Commands;
import dev.stockade.launcher.process.Folders;
import dev.stockade.launcher.process.Ports;
import dev.stockade.launcher.store.Database;
import dev.stockade.launcher.store.Postgres;
import dev.stockade.system.faults.history.Injection.Reach;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.sql.SQLException;
import java.time.Duration;
import java.util.List;
import java.util.Locale;
import java.util.random.RandomGenerator;
import java.util.stream.Stream;

/** Gives PostgreSQL a synchronous standby and fails over to it, as a failover manager would. It then fails back. */
final class PostgresFailover {

    private enum OldPrimary {
        DEAD,
        SILENT,
        BACK_AS_A_STANDBY
    }

    static final List<Fault> ALL = Stream.of(OldPrimary.values())
            .map(fate -> new Fault(
                    "PostgreSQL failed over, the old primary "
                            + fate.name().toLowerCase(Locale.ROOT).replace('_', ' '),
                    Reach.EVERYTHING,
                    (target, random) -> new PostgresFailover(target).strike(fate, random)))
            .toList();

    /** A standby streams the log that it needs. Files come and go meanwhile, which that log makes good. */
    private static final String COPY = "tar -C \"$0\" --exclude=postmaster.pid --exclude='./pg_wal/" + "?".repeat(24)
            + "' -cf - . | tar -C \"$1\" -xpf -";

    private record Server(Database database, int port, Path data) {}

    private final Target target;
    private final Member process;
    private final Server first;
    private final Path secondHome;

    private PostgresFailover(Target target) {
        this.target = target;
        this.process = target.shop().processes("postgres").get(0);
        this.first = new Server(
                target.shop().database(),
                process.port(),
                target.shop().dataFolder().resolve("postgres/data"));
        this.secondHome = target.shop().dataFolder().resolve("second-postgres");
    }

    private void strike(OldPrimary fate, RandomGenerator random) {
        copyAsStandby(first, secondHome.resolve("data"));
        try (var standby = new Postgres(
                secondHome, Path.of(process.log()).resolveSibling("second-postgres.log"), process.password())) {
            standby.start();
            target.network().standbyPort().set(standby.port());
            var second = new Server(standby.asSuperuser("stockade"), standby.port(), secondHome.resolve("data"));
            makeSynchronous(first);

            if (fate == OldPrimary.SILENT) {
                target.network().toPostgres().whileCut(() -> failOverTo(second));
            } else {
                failOverTo(second);
            }
            makeSynchronous(second);
            if (fate == OldPrimary.BACK_AS_A_STANDBY) {
                // Every connection is made anew, and a migration's too, with the standby first in the URL.
                second.database()
                        .execute("select pg_terminate_backend(pid) from pg_stat_activity where usename <> 'postgres'");
                target.end(target.any("order-service", random), "KILL");
                target.awaitWhole();
                target.awaitOrders();
            }

            standby.process().kill();
            first.database().execute("select pg_promote()");
        } catch (IOException | SQLException e) {
            throw new IllegalStateException(e);
        }
    }

    /** Selling must resume while the old primary is away. The launcher then starts that again, as a standby. */
    private void failOverTo(Server second) {
        target.whileDown(List.of(process), "QUIT", () -> {
            Target.await(
                    "the old primary to end", () -> !Files.exists(first.data().resolve("postmaster.pid")));
            Target.await("the standby to be promoted", () -> holds(second, "select pg_promote()"));
            target.awaitOrders();
            copyAsStandby(second, first.data());
        });
    }

    private static void makeSynchronous(Server primary) throws SQLException {
        Target.await(
                "the standby to catch up",
                () -> holds(primary, "select count(*) > 0 from pg_stat_replication where state = 'streaming'"));
        primary.database().execute("alter system set synchronous_standby_names = '*'");
        primary.database().execute("select pg_reload_conf()");
        Target.await(
                "the standby to be synchronous",
                () -> holds(primary, "select count(*) > 0 from pg_stat_replication where sync_state = 'sync'"));
        // So that orders are acknowledged under it.
        sleep(Duration.ofSeconds(2));
    }

    private static void copyAsStandby(Server primary, Path data) {
        try (var connection = primary.database().connect();
                var sql = connection.createStatement()) {
            Folders.delete(data);
            sql.execute("alter system set wal_keep_size = '512MB'");
            sql.execute("select pg_reload_conf(), pg_backup_start('standby', true)");
            Commands.run(
                    "sh",
                    "-c",
                    COPY,
                    primary.data().toString(),
                    Folders.createPrivate(data).toString());
            var backup = sql.executeQuery("select labelfile from pg_backup_stop(false)");
            backup.next();
            Files.writeString(data.resolve("backup_label"), backup.getString(1));
            Files.writeString(data.resolve("standby.signal"), "");
            Files.writeString(
                    data.resolve("postgresql.auto.conf"),
                    "primary_conninfo = 'host=%s port=%d user=postgres password=%s'%n"
                            .formatted(
                                    Ports.LOOPBACK,
                                    primary.port(),
                                    primary.database().password()));
        } catch (IOException | SQLException e) {
            throw new IllegalStateException(e);
        }
    }

    private static boolean holds(Server server, String query) throws SQLException {
        try (var connection = server.database().connect();
                var answer = connection.createStatement().executeQuery(query)) {
            return answer.next() && answer.getBoolean(1);
        }
    }
}
