package dev.stockade.inventory.waitingroom;

import dev.stockade.contracts.Entrant;
import dev.stockade.contracts.Place;
import dev.stockade.inventory.catalog.Products;
import dev.stockade.inventory.catalog.Sales;
import dev.stockade.inventory.membership.Members;
import dev.stockade.inventory.stock.Movement;
import dev.stockade.inventory.stock.Movements;
import dev.stockade.inventory.stock.Transactions;
import dev.stockade.support.servlet.Read;
import dev.stockade.support.sql.Sql;
import java.util.Collection;
import java.util.List;
import java.util.stream.Collectors;
import org.springframework.http.HttpStatus;
import org.springframework.jdbc.core.simple.JdbcClient;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.PostMapping;
import org.springframework.web.bind.annotation.RequestBody;
import org.springframework.web.bind.annotation.RequestParam;
import org.springframework.web.bind.annotation.ResponseStatus;
import org.springframework.web.bind.annotation.RestController;

/** What order-service asks about a sale's entrants on behalf of staff, and the removal of their places. */
@RestController
record EntrantEndpoints(
        Sales sales,
        Products products,
        Places places,
        Members members,
        Movements movements,
        Transactions transactions,
        JdbcClient jdbc) {

    private static final String SELECT = """
            select buyer_id, (select sku from product where key = product_key), quantity, state, member, joined_at from place
            where sale_key = ? and
            """;
    private static final String AFTER = " quantity > 0 and buyer_id > ? order by buyer_id limit ?";

    @GetMapping("/internal/sale-exists")
    boolean exists(@RequestParam String saleKey) {
        return !sales.byKey(List.of(saleKey)).isEmpty();
    }

    @Read
    @PostMapping("/internal/entrants")
    List<Entrant> list(@RequestBody Entrant.Range range) {
        return jdbc.sql(SELECT + AFTER)
                .params(range.saleKey(), range.after(), range.most())
                .query(Entrant.class)
                .list();
    }

    /** Leaves out those who have been removed. */
    @Read
    @PostMapping("/internal/entrant-ids")
    List<String> ids(@RequestBody Entrant.Range range) {
        return jdbc.sql("select buyer_id from place where sale_key = ? and state <> 'REMOVED' and" + AFTER)
                .params(range.saleKey(), range.after(), range.most())
                .query((row, n) -> row.getString(1))
                .list();
    }

    @Read
    @PostMapping("/internal/entrant-lookups")
    List<Entrant> lookUp(@RequestBody Entrant.Selection selection) {
        return jdbc.sql(SELECT + " buyer_id = any(?::text[]) order by buyer_id")
                .param(selection.saleKey())
                .param(Sql.array(selection.buyerIds()))
                .query(Entrant.class)
                .list();
    }

    /** All at once, so that the units of one's turn cannot go to another of them. Returns those who have a place. */
    @PostMapping("/internal/place-removals")
    List<String> remove(@RequestBody Entrant.Selection selection) {
        return transactions.run(() -> {
            var before = lock(selection);
            update(selection, """
                    state = 'REMOVED', removed_from = case state when 'ADMITTED' then 'WAITING' else state end,
                    granted = case when state <> 'ADMITTED' then granted end, turn_ends_at = null, turn_left = null
                    """, "state <> 'REMOVED'");
            var ended = before.stream()
                    .filter(place -> place.state() == Place.State.ADMITTED)
                    .map(place -> Movement.of(place, Movement.Kind.TURN_ENDED))
                    .toList();
            if (!ended.isEmpty()) {
                movements.apply(ended);
            }
            return before.stream().map(Place::buyerId).toList();
        });
    }

    /** Each gets the rank back. */
    @PostMapping("/internal/place-restorations")
    @ResponseStatus(HttpStatus.NO_CONTENT)
    void restore(@RequestBody Entrant.Selection selection) {
        transactions.run(() -> {
            lock(selection);
            return update(selection, "state = removed_from, removed_from = null", "state = 'REMOVED'");
        });
    }

    private Collection<Place> lock(Entrant.Selection selection) {
        var sale = List.of(selection.saleKey());
        members.lockEntry(sale);
        products.lock(places.of(sale, selection.buyerIds()).values().stream()
                .map(Place::productKey)
                .collect(Collectors.toSet()));
        return places.of(sale, selection.buyerIds()).values();
    }

    private int update(Entrant.Selection selection, String changes, String condition) {
        return jdbc.sql("update place set " + changes + ", " + Places.CHANGED
                        + " where sale_key = ? and buyer_id = any(?::text[]) and " + condition)
                .param(selection.saleKey())
                .param(Sql.array(selection.buyerIds()))
                .update();
    }
}
