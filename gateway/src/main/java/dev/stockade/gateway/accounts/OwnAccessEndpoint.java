package dev.stockade.gateway.accounts;

import static java.util.Objects.requireNonNull;

import dev.stockade.gateway.edge.Call;
import dev.stockade.gateway.identity.Caller;
import dev.stockade.support.Inputs;
import dev.stockade.support.access.Role;
import dev.stockade.support.access.Scope;
import java.util.List;
import java.util.Set;
import java.util.TreeSet;
import org.jspecify.annotations.Nullable;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.RestController;
import org.springframework.web.server.ServerWebExchange;

/** Tells the console who is signed in, and so what to show. */
@RestController
class OwnAccessEndpoint {

    /** The operator token has the role of an owner, and a key has none. */
    record OwnAccess(String actor, @Nullable Role role, Set<Scope> scopes) {}

    @GetMapping("/api/admin/me")
    OwnAccess read(ServerWebExchange exchange) {
        Inputs.onlyParameters(exchange.getRequest().getQueryParams().keySet(), List.of());
        Caller caller = requireNonNull(Call.of(exchange).caller());
        if (caller instanceof Caller.KeyHolder key) {
            return new OwnAccess(key.actor(), null, new TreeSet<>(key.scopes()));
        }
        Role role = caller instanceof Caller.Staff person ? person.role() : Role.OWNER;
        return new OwnAccess(caller.actor(), role, new TreeSet<>(role.scopes()));
    }
}
