package dev.stockade.support.sql;

import dev.stockade.support.Page;
import dev.stockade.support.Paging;
import dev.stockade.support.servlet.Actor;
import java.time.Instant;
import java.util.List;
import java.util.Objects;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.springframework.jdbc.core.SimplePropertyRowMapper;
import org.springframework.jdbc.core.simple.JdbcClient;
import tools.jackson.databind.JsonNode;
import tools.jackson.databind.json.JsonMapper;
import tools.jackson.databind.node.ObjectNode;

/** Who changed what, in the table {@code change_log} that each service has in its own schema. */
public final class ChangeLog {

    public record Entry(
            long id,
            Instant at,
            String actor,
            String action,
            String subject,
            String detail,
            @Nullable String before) {}

    /** {@code detail} and {@code before} are kept as JSON, unless they are text. */
    public record Change(
            String action,
            String subject,
            Object detail,
            @Nullable Object before) {}

    private final JdbcClient jdbc;
    private final JsonMapper json;

    ChangeLog(JdbcClient jdbc, JsonMapper json) {
        this.jdbc = jdbc;
        this.json = json;
    }

    public void record(Actor actor, String action, String subject, Object detail) {
        record(actor, new Change(action, subject, detail, null));
    }

    /** Belongs in the transaction that makes the change. Returns the entry's id. */
    public long record(Actor actor, Change change) {
        return insert(actor, List.of(change), null).get(0);
    }

    /** The patch, and what each field that it names was before. */
    public void recordPatch(Actor actor, String action, String subject, ObjectNode patch, Object current) {
        JsonNode present = json.valueToTree(current);
        ObjectNode before = json.createObjectNode();
        patch.propertyNames().forEach(field -> before.set(field, present.get(field)));
        record(actor, new Change(action, subject, patch, before));
    }

    /** The same for two whole forms, with the fields in which they differ. */
    public void recordDifference(Actor actor, String action, String subject, Object current, Object wanted) {
        JsonNode present = json.valueToTree(current);
        JsonNode next = json.valueToTree(wanted);
        ObjectNode patch = json.createObjectNode();
        Stream.concat(next.propertyNames().stream(), present.propertyNames().stream())
                .filter(field -> !Objects.equals(present.get(field), next.get(field)))
                .forEach(field -> patch.set(field, next.get(field)));
        recordPatch(actor, action, subject, patch, current);
    }

    /** These are listed under the entry {@code whole}, so that a large import does not bury the other changes. */
    public void recordParts(Actor actor, List<Change> parts, long whole) {
        var unused = insert(actor, parts, whole);
    }

    /** The parts of one entry or, given none, the entries that are no part of another. */
    public Page<Entry> newestFirst(@Nullable Long partOf, Paging paging) {
        String filter = partOf == null ? "part_of is null" : "part_of = :whole";
        var query = jdbc.sql(ByteLimit.PAGE.around(
                        "select * from change_log where " + filter + " and id < :id order by id desc limit :rows",
                        "octet_length(concat(subject, detail, before))",
                        "id desc"))
                .param("whole", partOf)
                .param("id", paging.after(Long::valueOf).orElse(Long.MAX_VALUE))
                .param("rows", paging.rowsToFetch());
        return ByteLimit.page(
                query, new SimplePropertyRowMapper<>(Entry.class), paging, last -> Long.toString(last.id()));
    }

    private List<Long> insert(Actor actor, List<Change> changes, @Nullable Long whole) {
        return new Columns<>(changes)
                .add("actor", "text", change -> actor.name())
                .add("action", "text", Change::action)
                .add("subject", "text", Change::subject)
                .add("detail", "text", change -> textOf(change.detail()))
                .add("before", "text", change -> change.before() == null ? null : textOf(change.before()))
                .add("part_of", "bigint", change -> whole)
                .in("insert into change_log (%1$s) select * from %2$s returning id")
                .listing((row, n) -> row.getLong(1))
                .read(jdbc);
    }

    private String textOf(Object value) {
        return value instanceof String text ? text : json.writeValueAsString(value);
    }
}
