package dev.stockade.order.account;

import dev.stockade.contracts.BuyerMerge;
import dev.stockade.contracts.BuyerSpelling;
import dev.stockade.order.clients.BuyerIdClient;
import dev.stockade.support.sql.Sql;
import java.util.HashMap;
import java.util.List;
import org.springframework.jdbc.core.simple.JdbcClient;
import org.springframework.web.bind.annotation.PostMapping;
import org.springframework.web.bind.annotation.RequestBody;
import org.springframework.web.bind.annotation.RestController;

/**
 * For a shop whose buyers' ids are e-mail addresses from an identity provider, which may change their letter case. A person
 * keeps the spelling that is blocked, or else that of their first order. Someone new gets lower case.
 */
@RestController
record Spellings(BuyerIdClient inventory, JdbcClient jdbc) {

    private static final String WITH_CAPITALS =
            "lower(buyer_id) = any(:lower::text[]) and buyer_id <> lower(buyer_id) and buyer_id like '%@%'";

    private record Spelling(String buyerId, boolean hasOrders) {}

    /** One for each address, in their order. */
    @PostMapping("/internal/buyer-spellings")
    List<BuyerSpelling> find(@RequestBody List<String> addresses) {
        List<String> lower = addresses.stream().map(Spellings::inLowerCase).toList();
        var found = new HashMap<String, BuyerSpelling>();
        for (Spelling stored : storedAs(lower)) {
            found.merge(
                    inLowerCase(stored.buyerId()),
                    new BuyerSpelling(stored.buyerId(), false),
                    (kept, other) -> new BuyerSpelling(kept.buyerId(), kept.split() || stored.hasOrders()));
        }
        return lower.stream()
                .map(address -> found.getOrDefault(address, new BuyerSpelling(address, false)))
                .toList();
    }

    /** The same, once each person's orders are all under one spelling. This is slow in a large shop. */
    @PostMapping("/internal/buyer-spellings/merges")
    List<BuyerSpelling> mergeAndFind(@RequestBody List<String> addresses) {
        for (BuyerSpelling kept : find(addresses)) {
            storedAs(List.of(inLowerCase(kept.buyerId()))).stream()
                    .filter(other -> other.hasOrders() && !other.buyerId().equals(kept.buyerId()))
                    .forEach(other -> merge(new BuyerMerge(other.buyerId(), kept.buyerId())));
        }
        return find(addresses);
    }

    /** The one to keep comes first. */
    private List<Spelling> storedAs(List<String> lower) {
        return jdbc.sql("""
                select buyer_id, count(created_at) > 0 as has_orders from (
                    select buyer_id, created_at from orders where %1$s
                    union all select buyer_id, created_at from orders where buyer_id = any(:lower::text[])
                    union all select buyer_id, null from blocked_buyer where %1$s
                    union all select buyer_id, null from blocked_buyer where buyer_id = any(:lower::text[])
                ) stored group by buyer_id order by bool_or(created_at is null) desc, min(created_at), buyer_id
                """.formatted(WITH_CAPITALS))
                .param("lower", Sql.array(lower))
                .query(Spelling.class)
                .list();
    }

    /** The orders move last, so that the person's next sign-in finishes what a crash has left. */
    private void merge(BuyerMerge buyer) {
        inventory.merge(buyer);
        jdbc.sql("""
                with mails as (update mail set buyer_id = :into where buyer_id = :buyer),
                    chosen as (update bulk_buyer set buyer_id = :into where buyer_id = :buyer),
                    accounts as (delete from account where buyer_id = :buyer)
                update orders set buyer_id = :into, changed_xid = pg_current_xact_id() where buyer_id = :buyer
                """)
                .param("buyer", buyer.buyerId())
                .param("into", buyer.into())
                .update();
    }

    /** Only A to Z, as the database does it, so that no other letter can pass for one in someone else's address. */
    private static String inLowerCase(String address) {
        return address.chars()
                .map(letter -> letter < 128 ? Character.toLowerCase(letter) : letter)
                .collect(StringBuilder::new, StringBuilder::appendCodePoint, StringBuilder::append)
                .toString();
    }
}
