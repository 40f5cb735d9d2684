package dev.stockade.support.sql;

import static java.util.Objects.requireNonNull;

import java.util.List;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import org.springframework.jdbc.core.ResultSetExtractor;
import org.springframework.jdbc.core.RowMapper;
import org.springframework.jdbc.core.RowMapperResultSetExtractor;
import org.springframework.jdbc.core.namedparam.MapSqlParameterSource;
import org.springframework.jdbc.core.namedparam.NamedParameterUtils;
import org.springframework.jdbc.core.namedparam.ParsedSql;
import org.springframework.jdbc.core.simple.JdbcClient;
import org.springframework.util.ConcurrentLruCache;

/** A statement that has yet to be sent, alone or in a {@link Pipeline}, and the way to read its rows. */
public record Query<T>(
        String sql, List<?> parameters, @Nullable ResultSetExtractor<T> reader) {
    private static final ConcurrentLruCache<String, ParsedSql> PARSED =
            new ConcurrentLruCache<>(64, NamedParameterUtils::parseSqlStatement);

    /** No parameter may be null: the driver would ask the server for its type, and then give up pipelining. */
    public static Query<Void> of(String sql, Object... parameters) {
        return new Query<>(sql, List.of(parameters), null);
    }

    public static Query<Void> named(String sql, Map<String, ?> parameters) {
        var parsed = PARSED.get(sql);
        var source = new MapSqlParameterSource(parameters);
        return of(
                NamedParameterUtils.substituteNamedParameters(parsed, source),
                NamedParameterUtils.buildValueArray(parsed, source, null));
    }

    public <R> Query<R> reading(ResultSetExtractor<R> rows) {
        return new Query<>(sql, parameters, rows);
    }

    public <R> Query<List<R>> listing(RowMapper<R> row) {
        return reading(new RowMapperResultSetExtractor<>(row));
    }

    /** For one that has a reader. */
    public T read(JdbcClient jdbc) {
        return jdbc.sql(sql).params(parameters).query(requireNonNull(reader));
    }

    public void update(JdbcClient jdbc) {
        jdbc.sql(sql).params(parameters).update();
    }

    /** Of the arrays, which are what can be large. */
    long characters() {
        long sum = 0;
        for (Object parameter : parameters) {
            if (parameter instanceof String[] texts) {
                for (String text : texts) {
                    sum += text == null ? 0 : text.length();
                }
            }
        }
        return sum;
    }
}
