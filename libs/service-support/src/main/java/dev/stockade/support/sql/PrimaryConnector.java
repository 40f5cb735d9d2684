package dev.stockade.support.sql;

import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.SQLException;
import java.time.Duration;
import java.util.Properties;
import org.springframework.jdbc.datasource.AbstractDriverBasedDataSource;

/**
 * Connects to whichever of a URL's servers is the primary. The driver has one timeout for logging in and for every later
 * answer, so a silent server would hold up the way to the next for as long as a query may take, and a migration for ever.
 */
final class PrimaryConnector extends AbstractDriverBasedDataSource {

    private final Duration patience;

    /** {@code patience} is the longest wait for an answer once connected, or zero for no limit. */
    PrimaryConnector(String url, Properties driverSettings, Duration patience) {
        setUrl(url);
        setConnectionProperties(driverSettings);
        this.patience = patience;
    }

    @Override
    protected Connection getConnectionFromDriver(Properties settings) throws SQLException {
        Connection connection = DriverManager.getConnection(getUrl(), settings);
        connection.setNetworkTimeout(Runnable::run, (int) patience.toMillis());
        return connection;
    }

    /** The pool's own limit is for the whole attempt, and would end it before the second server is tried. */
    @Override
    public void setLoginTimeout(int seconds) {}
}
