package dev.stockade.order.access;

import dev.stockade.support.ErrorCode;
import dev.stockade.support.Inputs;
import dev.stockade.support.Page;
import dev.stockade.support.Paging;
import dev.stockade.support.access.AccessList;
import dev.stockade.support.access.Role;
import dev.stockade.support.servlet.Actor;
import dev.stockade.support.servlet.Edits;
import dev.stockade.support.sql.ChangeLog;
import dev.stockade.support.sql.Sql;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.time.Instant;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.UUID;
import java.util.stream.Collectors;
import org.springframework.jdbc.core.simple.JdbcClient;
import org.springframework.stereotype.Repository;
import org.springframework.transaction.annotation.Transactional;

/** The people who may sign in to the console, each under one e-mail address and one role. */
@Repository
public class Staff {

    public record Person(UUID id, String email, Role role, Instant createdAt) {}

    private static final int MAX_STAFF = 200;

    private final JdbcClient jdbc;
    private final AccessChanges changes;

    Staff(JdbcClient jdbc, AccessChanges changes) {
        this.jdbc = jdbc;
        this.changes = changes;
    }

    public Optional<Person> find(String email) {
        return jdbc.sql("select * from staff where email_key = ?")
                .param(Inputs.keyOf(email))
                .query(Staff::read)
                .optional();
    }

    /** Safe to repeat. */
    @Transactional
    Person add(Actor actor, String email, Role role) {
        changes.takeTurn();
        Person known = find(email).orElse(null);
        if (known != null) {
            if (known.role() != role) {
                throw Edits.alreadyExists(known.email());
            }
            return known;
        }
        if (all().size() >= MAX_STAFF) {
            throw Inputs.invalid("A shop has at most " + MAX_STAFF + " staff. Remove someone first.");
        }
        changes.record(actor, "staff.added", email, role.toString());
        return jdbc.sql("insert into staff (email_key, email, role) values (?, ?, ?) returning *")
                .params(Inputs.keyOf(email), email, role.toString())
                .query(Staff::read)
                .single();
    }

    @Transactional
    Person changeRole(Actor actor, UUID id, Role role) {
        changes.takeTurn();
        Person before = jdbc.sql("select * from staff where id = ?")
                .param(id)
                .query(Staff::read)
                .optional()
                .orElseThrow(() ->
                        ErrorCode.NOT_FOUND.raise("Nobody on the staff has that id. They may have been removed."));
        if (before.role() != role) {
            jdbc.sql("update staff set role = ? where id = ?")
                    .params(role.toString(), id)
                    .update();
            changes.record(
                    actor,
                    new ChangeLog.Change(
                            "staff.changed",
                            before.email(),
                            role.toString(),
                            before.role().toString()));
        }
        return new Person(id, before.email(), role, before.createdAt());
    }

    @Transactional
    void remove(Actor actor, UUID id) {
        changes.takeTurn();
        jdbc.sql("delete from staff where id = ? returning *")
                .param(id)
                .query(Staff::read)
                .optional()
                .ifPresent(person -> changes.record(
                        actor, "staff.removed", person.email(), person.role().toString()));
    }

    /** By address. */
    Page<Person> list(Paging paging) {
        var people = jdbc.sql("select * from staff where email_key > ? order by email_key limit ?")
                .params(paging.after(email -> Inputs.email("cursor", email)).orElse(""), paging.rowsToFetch())
                .query(Staff::read)
                .list();
        return paging.pageOf(people, last -> Inputs.keyOf(last.email()));
    }

    Map<String, AccessList.Staff> byId() {
        return all().stream()
                .collect(Collectors.toMap(
                        person -> person.id().toString(),
                        person -> new AccessList.Staff(person.email(), person.role())));
    }

    private List<Person> all() {
        return jdbc.sql("select * from staff").query(Staff::read).list();
    }

    private static Person read(ResultSet row, int n) throws SQLException {
        return new Person(
                row.getObject("id", UUID.class),
                row.getString("email"),
                Role.parse(row.getString("role")),
                Sql.instant(row, "created_at"));
    }
}
