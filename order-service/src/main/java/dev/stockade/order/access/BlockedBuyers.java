package dev.stockade.order.access;

import dev.stockade.contracts.BlockList;
import dev.stockade.order.clients.InventoryClient;
import dev.stockade.order.shop.Shop;
import dev.stockade.support.Inputs;
import dev.stockade.support.Loop;
import dev.stockade.support.Page;
import dev.stockade.support.Paging;
import dev.stockade.support.access.AccessList;
import dev.stockade.support.servlet.Actor;
import dev.stockade.support.sql.ChangeLog;
import dev.stockade.support.sql.Columns;
import dev.stockade.support.sql.Sql;
import dev.stockade.support.sql.TimeCursor;
import java.time.Duration;
import java.time.Instant;
import java.util.Collection;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import org.springframework.context.annotation.Bean;
import org.springframework.jdbc.core.simple.JdbcClient;
import org.springframework.stereotype.Repository;
import org.springframework.transaction.annotation.Transactional;

@Repository
public class BlockedBuyers {

    record Block(String buyerId, String reason, Instant at, String actor) {}

    /** Every gateway holds them all in memory, and reads them all again after a change. */
    static final int MAX_BLOCKS = 10_000;

    private final JdbcClient jdbc;
    private final AccessChanges changes;
    private final Shop shop;

    BlockedBuyers(JdbcClient jdbc, AccessChanges changes, Shop shop) {
        this.shop = shop;
        this.jdbc = jdbc;
        this.changes = changes;
    }

    /** For a buyer who is blocked already, another reason replaces the first. */
    @Transactional
    Block block(Actor actor, String buyerId, String reason) {
        changes.takeTurn();
        String earlierReason = find(buyerId).map(Block::reason).orElse(null);
        int changed = jdbc.sql("""
                        insert into blocked_buyer (buyer_id, digest, reason, actor) values (?, ?, ?, ?)
                        on conflict (buyer_id) do update set reason = excluded.reason, actor = excluded.actor
                        where blocked_buyer.reason <> excluded.reason
                        """)
                .params(buyerId, AccessList.digestOfBuyer(shop.key(), buyerId), reason, actor.name())
                .update();
        if (changed > 0) {
            requireRoom();
            changes.record(actor, new ChangeLog.Change("buyer.blocked", buyerId, reason, earlierReason));
        }
        return find(buyerId).orElseThrow();
    }

    /** Those who are blocked already keep their reason. Belongs in the transaction that records who asked for it. */
    public void blockAll(Actor actor, List<String> buyerIds, String reason) {
        changes.takeTurn();
        String key = shop.key();
        new Columns<>(buyerIds)
                .add("buyer_id", "text", id -> id)
                .add("digest", "text", id -> AccessList.digestOfBuyer(key, id))
                .add("reason", "text", id -> reason)
                .add("actor", "text", id -> actor.name())
                .in("insert into blocked_buyer (%1$s) select * from %2$s on conflict do nothing")
                .update(jdbc);
        requireRoom();
        changes.renew();
    }

    public Set<String> among(Collection<String> buyerIds) {
        return jdbc.sql("select buyer_id from blocked_buyer where buyer_id = any(?::text[])")
                .param(Sql.array(buyerIds))
                .query((row, n) -> row.getString(1))
                .set();
    }

    Optional<Block> find(String buyerId) {
        return jdbc.sql("select * from blocked_buyer where buyer_id = ?")
                .param(buyerId)
                .query(Block.class)
                .optional();
    }

    @Transactional
    void unblock(Actor actor, String buyerId) {
        changes.takeTurn();
        jdbc.sql("delete from blocked_buyer where buyer_id = ? returning reason")
                .param(buyerId)
                .query(String.class)
                .optional()
                .ifPresent(reason -> changes.record(actor, "buyer.unblocked", buyerId, reason));
    }

    /** A block lives on as its digest, under the alias. Belongs in the transaction that erases the buyer. Returns the rows changed. */
    public int forget(String buyerId, String alias) {
        changes.takeTurn();
        changes.renew();
        return jdbc.sql("update blocked_buyer set buyer_id = ?, reason = '(erased)' where buyer_id = ?")
                        .params(alias, buyerId)
                        .update()
                + jdbc.sql(
                                "update change_log set subject = ?, detail = '', before = null where subject = ? and action like 'buyer.%'")
                        .params(alias, buyerId)
                        .update();
    }

    /** Newest first. */
    Page<Block> list(Paging paging) {
        var before = TimeCursor.of(paging, Inputs::buyerId);
        var blocks = jdbc.sql("""
                select * from blocked_buyer where (at, buyer_id) < (coalesce(?::timestamptz, 'infinity'), ?)
                order by at desc, buyer_id desc limit ?
                """)
                .param(before.map(TimeCursor::timestamp).orElse(null))
                .param(before.map(TimeCursor::id).orElse(""))
                .param(paging.rowsToFetch())
                .query(Block.class)
                .list();
        return paging.pageOf(blocks, last -> new TimeCursor(last.at(), last.buyerId()).text());
    }

    /** Keeps inventory-service's copy up to date. The version is read first, so a list that is overtaken is sent again. */
    @Bean
    Loop blockListLoop(InventoryClient inventory) {
        return Loop.every("block-list", Duration.ofMillis(500), () -> {
            String version = changes.version();
            if (!inventory.hasBlockList(version)) {
                inventory.replace(new BlockList(version, ids()));
            }
        });
    }

    private void requireRoom() {
        if (jdbc.sql("select count(*) from blocked_buyer").query(Long.class).single() > MAX_BLOCKS) {
            throw Inputs.invalid("At most " + MAX_BLOCKS + " buyers can be blocked. Remove a block first.");
        }
    }

    private List<String> ids() {
        return jdbc.sql("select buyer_id from blocked_buyer")
                .query((row, n) -> row.getString("buyer_id"))
                .list();
    }

    Set<String> digests() {
        return jdbc.sql("select digest from blocked_buyer")
                .query((row, n) -> row.getString("digest"))
                .set();
    }
}
