package dev.stockade.order.access;

import static java.util.stream.Collectors.joining;
import static java.util.stream.Collectors.toCollection;

import dev.stockade.support.ErrorCode;
import dev.stockade.support.Inputs;
import dev.stockade.support.Page;
import dev.stockade.support.Paging;
import dev.stockade.support.Secret;
import dev.stockade.support.access.AccessList;
import dev.stockade.support.access.Scope;
import dev.stockade.support.servlet.Actor;
import dev.stockade.support.sql.Sql;
import java.sql.ResultSet;
import java.sql.SQLException;
import java.time.Instant;
import java.util.Arrays;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.TreeSet;
import org.jspecify.annotations.Nullable;
import org.springframework.jdbc.core.simple.JdbcClient;
import org.springframework.stereotype.Repository;
import org.springframework.transaction.annotation.Transactional;

/** The keys of the shop's other systems. Only a digest of each token is kept. */
@Repository
class ApiKeys {

    /** Only the answer that makes a key has its {@code token}. */
    record ApiKey(
            String name,
            Set<Scope> scopes,
            Instant createdAt,
            @Nullable String token) {}

    static final int MAX_KEYS = 100;

    private final JdbcClient jdbc;
    private final AccessChanges changes;

    ApiKeys(JdbcClient jdbc, AccessChanges changes) {
        this.jdbc = jdbc;
        this.changes = changes;
    }

    @Transactional
    ApiKey create(Actor actor, String name, Set<Scope> scopes) {
        String token = AccessList.TOKEN_PREFIX + Secret.random();
        changes.takeTurn();
        ApiKey key = jdbc.sql("""
                insert into api_key (name_key, name, digest, scopes) values (?, ?, ?, ?::text[])
                on conflict (name_key) do nothing returning *
                """)
                .params(Inputs.keyOf(name), name, AccessList.digestOf(token), Sql.array(scopes))
                .query((row, n) -> read(row, token))
                .optional()
                .orElseThrow(() -> ErrorCode.ALREADY_EXISTS.raise(
                        "There is a key named " + name + ". If its token is lost, delete it and make another."));
        if (jdbc.sql("select count(*) from api_key").query(Long.class).single() > MAX_KEYS) {
            throw Inputs.invalid("A shop has at most " + MAX_KEYS + " keys. Delete one first.");
        }
        record(actor, "key.created", key);
        return key;
    }

    @Transactional
    void delete(Actor actor, String name) {
        changes.takeTurn();
        jdbc.sql("delete from api_key where name_key = ? returning *")
                .param(Inputs.keyOf(name))
                .query((row, n) -> read(row, null))
                .optional()
                .ifPresent(key -> record(actor, "key.deleted", key));
    }

    /** By name. */
    Page<ApiKey> list(Paging paging) {
        var keys = jdbc.sql("select * from api_key where name_key > ? order by name_key limit ?")
                .params(paging.after(name -> Inputs.id("cursor", name)).orElse(""), paging.rowsToFetch())
                .query((row, n) -> read(row, null))
                .list();
        return paging.pageOf(keys, last -> Inputs.keyOf(last.name()));
    }

    Optional<Set<Scope>> scopesOf(String name) {
        return jdbc.sql("select scopes from api_key where name_key = ?")
                .param(Inputs.keyOf(name))
                .query((row, n) -> scopesOf(row))
                .optional();
    }

    Map<String, AccessList.Key> byDigest() {
        return jdbc.sql("select * from api_key")
                .query(Sql.toMap(
                        (row, n) -> row.getString("digest"),
                        (row, n) -> new AccessList.Key(row.getString("name"), scopesOf(row))));
    }

    private void record(Actor actor, String action, ApiKey key) {
        changes.record(
                actor,
                action,
                key.name(),
                key.scopes().stream().map(Scope::toString).collect(joining(", ")));
    }

    private static ApiKey read(ResultSet row, @Nullable String token) throws SQLException {
        return new ApiKey(row.getString("name"), scopesOf(row), Sql.instant(row, "created_at"), token);
    }

    private static Set<Scope> scopesOf(ResultSet row) throws SQLException {
        return Arrays.stream((String[]) row.getArray("scopes").getArray())
                .map(Scope::parse)
                .collect(toCollection(TreeSet::new));
    }
}
