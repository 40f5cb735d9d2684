package dev.stockade.support.sql;

import static java.util.Objects.requireNonNull;

import java.sql.PreparedStatement;
import java.sql.SQLException;
import java.util.ArrayList;
import java.util.List;
import java.util.function.Supplier;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import org.springframework.jdbc.core.JdbcTemplate;

/**
 * A transaction whose statements are sent together, when the first of their results is needed or at the commit. So it
 * costs a round trip to the database for each decision, and none for each statement.
 */
public final class Pipeline {

    /**
     * The driver reads nothing until it has written everything. If what follows a statement with rows did not fit the
     * sockets' buffers, each side would wait for the other to read.
     */
    private static final int MAX_CHARACTERS_AFTER_ROWS = 32 * 1024;

    private final JdbcTemplate jdbc;
    private final boolean ownsTransaction;
    private final List<Unsent<?>> unsent = new ArrayList<>();
    private boolean awaitsRows;
    private long charactersAfterRows;

    Pipeline(JdbcTemplate jdbc, boolean ownsTransaction) {
        this.jdbc = jdbc;
        this.ownsTransaction = ownsTransaction;
    }

    /** Asking for the result sends whatever has been added. */
    public <T> Supplier<T> add(Query<T> query) {
        charactersAfterRows += awaitsRows ? query.characters() : 0;
        if (charactersAfterRows > MAX_CHARACTERS_AFTER_ROWS) {
            send();
        }
        awaitsRows |= query.reader() != null;
        var statement = new Unsent<>(query);
        unsent.add(statement);
        return () -> {
            if (statement.result == null) {
                send();
            }
            return requireNonNull(statement.result);
        };
    }

    /** The driver then sees that no transaction is open, and does not send the commit that Spring asks for. */
    public void commit() {
        if (ownsTransaction) {
            add(Query.of("commit"));
        }
        send();
    }

    boolean hasUnsent() {
        return !unsent.isEmpty();
    }

    private void send() {
        var statements = List.copyOf(unsent);
        unsent.clear();
        awaitsRows = false;
        charactersAfterRows = 0;
        if (statements.isEmpty()) {
            return;
        }
        String sql = statements.stream().map(each -> each.query.sql()).collect(Collectors.joining(";"));
        jdbc.execute(sql, (PreparedStatement prepared) -> {
            int position = 1;
            for (var statement : statements) {
                for (Object parameter : statement.query.parameters()) {
                    prepared.setObject(position++, parameter);
                }
            }
            prepared.execute();
            for (var statement : statements) {
                statement.readFrom(prepared);
                prepared.getMoreResults();
            }
            return true;
        });
    }

    private static final class Unsent<T> {
        private final Query<T> query;
        private @Nullable T result;

        Unsent(Query<T> query) {
            this.query = query;
        }

        void readFrom(PreparedStatement executed) throws SQLException {
            if (query.reader() != null) {
                result = query.reader().extractData(executed.getResultSet());
            }
        }
    }
}
