package dev.stockade.stores;

import dev.stockade.launcher.store.Database;
import dev.stockade.launcher.store.Postgres;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.nio.file.Path;
import java.sql.SQLException;
import java.util.concurrent.atomic.AtomicInteger;
import org.jspecify.annotations.Nullable;
import org.testcontainers.postgresql.PostgreSQLContainer;

/** PostgreSQL for tests: a container when Docker answers, and otherwise a local process. */
public final class TestPostgres {

    private static @Nullable TestPostgres shared;

    private final Database superuser;
    private final AtomicInteger databases = new AtomicInteger();

    private TestPostgres(Database superuser) {
        this.superuser = superuser;
    }

    /** This JVM's server, started on first use and stopped at exit. */
    public static synchronized TestPostgres shared() {
        if (shared == null) {
            shared = new TestPostgres(Stores.dockerAnswers() ? inContainer() : asProcess());
        }
        return shared;
    }

    /** An empty database, owned by a new role that is no superuser, as a service's is not. */
    public Database newDatabase() {
        String name = "test_" + databases.incrementAndGet();
        String password = Stores.newPassword();
        try {
            superuser.execute("create role %s login password '%s'".formatted(name, password));
            superuser.execute("create database %1$s owner %1$s".formatted(name));
        } catch (SQLException e) {
            throw new IllegalStateException("Could not create " + name, e);
        }
        return new Database(superuser.url().replaceFirst("[^/]*$", name), name, password);
    }

    private static Database inContainer() {
        var container = new PostgreSQLContainer(Stores.image("STOCKADE_POSTGRES_IMAGE", "postgres:17"))
                .withPassword(Stores.newPassword())
                .withCommand("postgres", "--max_connections=400");
        container.start();
        return new Database(container.getJdbcUrl(), container.getUsername(), container.getPassword());
    }

    private static Database asProcess() {
        try {
            Path folder = Stores.newFolder();
            var postgres = new Postgres(folder, folder.resolve("postgres.log"), Stores.newPassword());
            Stores.removeAtExit(postgres.process()::kill, folder);
            postgres.start();
            return postgres.asSuperuser("postgres");
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
