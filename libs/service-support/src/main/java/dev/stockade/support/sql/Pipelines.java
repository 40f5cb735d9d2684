package dev.stockade.support.sql;

import static java.util.Objects.requireNonNull;

import java.util.function.Function;
import org.springframework.jdbc.core.JdbcTemplate;
import org.springframework.transaction.support.TransactionTemplate;

/** Runs transactions that are {@linkplain Pipeline pipelined}. */
public record Pipelines(TransactionTemplate template, JdbcTemplate jdbc) {
    /** Whatever {@code work} has left unsent goes with the commit. */
    public <T> T run(Function<Pipeline, T> work) {
        return requireNonNull(template.execute(status -> {
            var pipeline = new Pipeline(jdbc, status.isNewTransaction());
            T result = work.apply(pipeline);
            if (pipeline.hasUnsent()) {
                pipeline.commit();
            }
            return result;
        }));
    }
}
