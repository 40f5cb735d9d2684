package dev.stockade.inventory.waitingroom;

import static java.util.Objects.requireNonNull;

import dev.stockade.inventory.catalog.Products;
import dev.stockade.inventory.catalog.Sales;
import dev.stockade.inventory.stock.BuyerUnits.Account;
import java.security.SecureRandom;
import java.util.Collection;
import java.util.LinkedHashMap;
import org.springframework.stereotype.Component;

/** Moves a buyer who joined as one of the public to the members' part of the queue, when they redeem a code. */
@Component
public class MemberRanks {

    private final Places places;
    private final Products products;
    private final Sales sales;
    private final SecureRandom draw = new SecureRandom();

    MemberRanks(Places places, Products products, Sales sales) {
        this.places = places;
        this.products = products;
        this.sales = sales;
    }

    /** The caller holds the sales' gates for entry alone, so no place appears or changes its product meanwhile. */
    public void promote(Collection<Account> newMembers) {
        var saleKeys = newMembers.stream().map(Account::saleKey).distinct().toList();
        var found =
                places.of(saleKeys, newMembers.stream().map(Account::buyerId).toList());
        var queued = newMembers.stream().filter(found::containsKey).toList();
        if (queued.isEmpty()) {
            return;
        }
        products.lock(queued.stream()
                .map(account -> requireNonNull(found.get(account)).productKey())
                .toList());
        var rules = sales.lockShared(saleKeys);
        var ranks = new LinkedHashMap<Account, Draw.Rank>();
        queued.forEach(account ->
                ranks.put(account, Draw.first(requireNonNull(rules.get(account.saleKey())), true, draw)));
        places.promote(ranks);
    }
}
