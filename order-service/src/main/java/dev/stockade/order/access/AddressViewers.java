package dev.stockade.order.access;

import dev.stockade.support.access.Role;
import dev.stockade.support.access.Scope;
import dev.stockade.support.servlet.Actor;
import java.util.Set;
import org.springframework.stereotype.Component;

/** Who is shown where an order goes. A payment system has no use for that, nor has a warehouse before the order is paid. */
@Component
public class AddressViewers {

    private final ApiKeys keys;
    private final Staff staff;

    AddressViewers(ApiKeys keys, Staff staff) {
        this.keys = keys;
        this.staff = staff;
    }

    public boolean include(Actor actor, boolean orderIsPaid) {
        Set<Scope> scopes = scopesOf(actor.name());
        return scopes.contains(Scope.ORDERS) || (orderIsPaid && scopes.contains(Scope.FULFILMENT));
    }

    private Set<Scope> scopesOf(String actor) {
        if (Actor.isKey(actor)) {
            return keys.scopesOf(actor.substring(Actor.KEY.length())).orElse(Set.of());
        }
        return actor.startsWith(Actor.STAFF)
                ? staff.find(actor.substring(Actor.STAFF.length()))
                        .map(person -> person.role().scopes())
                        .orElse(Set.of())
                : Role.OWNER.scopes();
    }
}
