package dev.stockade.support.sql;

import java.util.Collection;
import java.util.HashMap;
import java.util.Map;
import java.util.StringJoiner;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** A batch of rows as a table in a statement, so that each column's name, type and value stand together. */
public final class Columns<T> {

    private final Collection<T> rows;
    private final StringJoiner names = new StringJoiner(", ");
    private final StringJoiner arrays = new StringJoiner(", ");
    private final Map<String, Object> values = new HashMap<>();

    public Columns(Collection<T> rows) {
        this.rows = rows;
    }

    public Columns<T> add(String name, String type, Function<T, ? extends @Nullable Object> field) {
        names.add(name);
        arrays.add(":" + name + "::" + type + "[]");
        values.put(name, Sql.column(rows, field));
        return this;
    }

    /** In {@code sql}, %1$s stands for the columns' names and %2$s for the table, which is called {@code given}. */
    public Query<Void> in(String sql) {
        return Query.named(sql.formatted(names, "unnest(" + arrays + ") as given (" + names + ")"), values);
    }
}
