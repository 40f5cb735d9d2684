package dev.stockade.inventory.waitingroom;

import dev.stockade.contracts.BlockList;
import dev.stockade.support.sql.Sql;
import org.springframework.http.HttpStatus;
import org.springframework.jdbc.core.simple.JdbcClient;
import org.springframework.transaction.annotation.Transactional;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.PutMapping;
import org.springframework.web.bind.annotation.RequestBody;
import org.springframework.web.bind.annotation.RequestMapping;
import org.springframework.web.bind.annotation.RequestParam;
import org.springframework.web.bind.annotation.ResponseStatus;
import org.springframework.web.bind.annotation.RestController;

/** The blocked buyers, as order-service last sent them, so that none is given a turn. */
@RestController
@RequestMapping("/internal/block-list")
class BlockListCopy {

    private final JdbcClient jdbc;

    BlockListCopy(JdbcClient jdbc) {
        this.jdbc = jdbc;
    }

    @GetMapping
    boolean isCurrent(@RequestParam String version) {
        return jdbc.sql("select block_list_version = ? from shop where only_row")
                .param(version)
                .query(Boolean.class)
                .single();
    }

    @PutMapping
    @ResponseStatus(HttpStatus.NO_CONTENT)
    @Transactional
    void replace(@RequestBody BlockList list) {
        jdbc.sql("update shop set block_list_version = ? where only_row")
                .param(list.version())
                .update();
        jdbc.sql("""
                        with lifted as (
                            delete from blocked_buyer where buyer_id = any(array(
                                select buyer_id from blocked_buyer except select unnest(:ids::text[])))
                        )
                        insert into blocked_buyer select unnest(:ids::text[]) on conflict do nothing
                        """).param("ids", Sql.array(list.buyerIds())).update();
    }
}
