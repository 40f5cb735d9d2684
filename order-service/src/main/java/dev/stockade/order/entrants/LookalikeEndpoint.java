package dev.stockade.order.entrants;

import static java.util.Objects.requireNonNull;

import com.fasterxml.jackson.annotation.JsonUnwrapped;
import dev.stockade.contracts.Entrant;
import dev.stockade.order.account.Accounts;
import dev.stockade.support.Inputs;
import dev.stockade.support.Page;
import dev.stockade.support.Paging;
import dev.stockade.support.RecentCheckouts;
import java.sql.SQLException;
import java.util.Map;
import java.util.stream.Collectors;
import javax.sql.DataSource;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.PathVariable;
import org.springframework.web.bind.annotation.RestController;

@RestController
record LookalikeEndpoint(EntrantClient inventory, Accounts accounts, DataSource pools, RecentCheckouts checkouts) {

    record View(@JsonUnwrapped LookalikeSearch.Group group, Map<String, String> emails) {}

    private static final int IDS_PER_READ = 5_000;

    /** The largest groups first. */
    @GetMapping("/api/admin/sales/{id}/lookalikes")
    Page<View> list(@PathVariable String id, Paging paging) throws SQLException {
        String saleKey = inventory.keyOfSale(id);
        String after = paging.after(position -> Inputs.id("cursor", position)).orElse("");
        Page<LookalikeSearch.Group> groups;
        try (var connection = pools.getConnection();
                var search = new LookalikeSearch(connection, checkouts)) {
            String last = "";
            for (boolean more = true; more; ) {
                var ids = inventory.ids(new Entrant.Range(saleKey, last, IDS_PER_READ));
                search.addEntrants(ids);
                more = ids.size() == IDS_PER_READ;
                last = more ? ids.get(IDS_PER_READ - 1) : last;
            }
            groups = search.groupsOf(saleKey, after, paging);
        }
        var emails = accounts.emailsOf(groups.items().stream()
                .flatMap(group -> group.buyerIds().stream())
                .toList());
        return groups.map(group -> new View(
                group,
                group.buyerIds().stream()
                        .filter(emails::containsKey)
                        .collect(
                                Collectors.toMap(buyerId -> buyerId, buyerId -> requireNonNull(emails.get(buyerId))))));
    }
}
