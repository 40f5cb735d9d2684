package dev.stockade.support.sql;

import static java.util.Objects.requireNonNull;

import java.util.function.Function;
import org.springframework.jdbc.core.JdbcTemplate;
import org.springframework.transaction.support.TransactionTemplate;

/** Runs transactions that are {@linkplain Pipeline pipelined}. */
public record Pipelines(TransactionTemplate template, JdbcTemplate jdbc) {
    /** {@code work} ends with {@link Pipeline#commit}, or its last statements are never sent. */
    public <T> T run(Function<Pipeline, T> work) {
        return requireNonNull(template.execute(status -> work.apply(new Pipeline(jdbc, status.isNewTransaction()))));
    }
}
