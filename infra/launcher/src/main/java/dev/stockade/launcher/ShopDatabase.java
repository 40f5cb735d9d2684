package dev.stockade.launcher;

import dev.stockade.launcher.store.Database;
import dev.stockade.launcher.store.Postgres;
import java.sql.SQLException;

/** One database, so that one dump is a consistent backup, with a role for each service. */
record ShopDatabase(Database orders, Database inventory) {

    private static final String NAME = "stockade";
    private static final String DUPLICATE_DATABASE = "42P04";
    private static final String DUPLICATE_ROLE = "42710";

    static ShopDatabase prepare(Postgres postgres) throws SQLException {
        executeUnless(DUPLICATE_DATABASE, postgres.asSuperuser("postgres"), "create database " + NAME);
        Database superuser = postgres.asSuperuser(NAME);
        return new ShopDatabase(role(superuser, "orders"), role(superuser, "inventory"));
    }

    /** The role creates and owns its schema, which closes it to the other role. */
    private static Database role(Database superuser, String name) throws SQLException {
        String password = Secrets.generate();
        executeUnless(DUPLICATE_ROLE, superuser, "create role " + name);
        superuser.execute("alter role %s login password '%s'".formatted(name, password));
        superuser.execute("grant create on database %s to %s".formatted(NAME, name));
        return new Database(superuser.url(), name, password);
    }

    private static void executeUnless(String alreadyDone, Database database, String sql) throws SQLException {
        try {
            database.execute(sql);
        } catch (SQLException e) {
            if (!alreadyDone.equals(e.getSQLState())) {
                throw e;
            }
        }
    }
}
