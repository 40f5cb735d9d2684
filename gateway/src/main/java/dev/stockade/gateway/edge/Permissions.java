package dev.stockade.gateway.edge;

import static dev.stockade.support.access.Scope.BUYERS;
import static dev.stockade.support.access.Scope.CATALOG;
import static dev.stockade.support.access.Scope.CATALOG_READ;
import static dev.stockade.support.access.Scope.FULFILMENT;
import static dev.stockade.support.access.Scope.ORDERS;
import static dev.stockade.support.access.Scope.PAYMENTS;
import static dev.stockade.support.access.Scope.SIGN_IN;
import static java.util.stream.Collectors.joining;

import dev.stockade.gateway.identity.Caller;
import dev.stockade.support.ErrorCode;
import dev.stockade.support.access.Role;
import dev.stockade.support.access.Scope;
import java.util.Collections;
import java.util.List;
import org.springframework.http.server.reactive.ServerHttpRequest;
import org.springframework.web.util.pattern.PathPattern;
import org.springframework.web.util.pattern.PathPatternParser;

/** What each scope opens. A call that is not listed, such as those on keys, staff and settings, is the operator's and the owners' alone. */
final class Permissions {

    private static final List<Rule> TABLE = List.of(
            allow("GET", "/me", Scope.values()),
            allow("POST", "/buyer-tokens", SIGN_IN),
            allow("GET", "/sales", CATALOG, CATALOG_READ),
            allow("GET", "/sales/{id}", CATALOG, CATALOG_READ),
            allow("PUT PATCH DELETE", "/sales/{id}", CATALOG),
            allow("GET", "/sales/{id}/report", CATALOG),
            allow("GET", "/sales/{id}/report/listings", CATALOG),
            allow("GET", "/sales/{id}/waiting-room", CATALOG),
            allow("GET POST PATCH DELETE", "/sales/{id}/codes", CATALOG),
            allow("GET", "/sales/{id}/code-totals", CATALOG),
            allow("GET POST", "/sales/{id}/dry-runs", CATALOG),
            allow("GET", "/sales/{id}/dry-runs/{runId}", CATALOG),
            allow("GET", "/products", CATALOG, CATALOG_READ),
            allow("GET", "/products/{sku}", CATALOG, CATALOG_READ),
            allow("PUT PATCH DELETE", "/products/{sku}", CATALOG),
            allow("POST", "/products/{sku}/adjustments", CATALOG),
            allow("GET", "/products/{sku}/movements", CATALOG),
            allow("GET", "/listings", CATALOG, CATALOG_READ),
            allow("GET", "/listings/{id}", CATALOG, CATALOG_READ),
            allow("PUT PATCH DELETE", "/listings/{id}", CATALOG),
            allow("PUT", "/listings/{id}/grid", CATALOG),
            allow("POST", "/pictures", CATALOG),
            allow("GET", "/shop", CATALOG),
            allow("POST", "/product-imports", CATALOG),
            allow("GET", "/catalog-changes", CATALOG),
            allow("GET", "/shipping-zones", CATALOG),
            allow("GET", "/shipping-zones/{id}", CATALOG),
            allow("GET", "/sales/{id}/entrants", BUYERS),
            allow("POST", "/sales/{id}/entrants/restorations", BUYERS),
            allow("GET", "/sales/{id}/lookalikes", BUYERS),
            allow("GET", "/sales/{id}/bulk-actions", BUYERS),
            allow("POST", "/bulk-previews", BUYERS),
            allow("POST", "/bulk-actions", BUYERS),
            allow("GET", "/bulk-actions/{id}", BUYERS),
            allow("GET", "/bulk-actions/{id}/results", BUYERS),
            allow("GET POST", "/blocked-buyers", BUYERS),
            allow("POST", "/blocked-buyers/removals", BUYERS),
            allow("GET", "/orders", ORDERS),
            allow("GET", "/order-totals", ORDERS),
            allow("GET", "/orders/{id}", ORDERS, PAYMENTS, FULFILMENT),
            allow("POST", "/orders/{id}/cancel", ORDERS),
            allow("POST", "/orders/{id}/refund", ORDERS),
            allow("POST", "/orders/{id}/refunds", ORDERS),
            allow("POST", "/orders/{id}/exchanges", ORDERS),
            allow("POST", "/orders/{id}/resumption", ORDERS),
            allow("PUT", "/orders/{id}/delivery", ORDERS),
            allow("POST", "/orders/{id}/extension", PAYMENTS),
            allow("POST", "/orders/{id}/payment", PAYMENTS),
            allow("POST", "/orders/{id}/fulfilment", FULFILMENT),
            allow("POST", "/fulfilment-imports", FULFILMENT),
            allow("GET", "/shipments", ORDERS, FULFILMENT),
            allow("GET", "/order-events", ORDERS, FULFILMENT),
            allow("GET", "/refused-payments", ORDERS, PAYMENTS),
            allow("POST", "/refused-payments/{id}/return", ORDERS, PAYMENTS));

    private record Rule(List<String> methods, PathPattern path, List<Scope> scopes) {
        boolean covers(ServerHttpRequest request) {
            return methods.contains(request.getMethod().name()) && path.matches(request.getPath());
        }
    }

    private Permissions() {}

    static void require(Caller.KeyHolder key, ServerHttpRequest request) {
        List<Scope> enough = scopesFor(request);
        if (Collections.disjoint(enough, key.scopes())) {
            String orKey = enough.isEmpty()
                    ? ""
                    : enough.stream().map(Scope::toString).collect(joining(" or ", ", or a key with the scope ", ""));
            throw ErrorCode.FORBIDDEN.raise("This call takes the operator token" + orKey + ".");
        }
    }

    static void require(Caller.Staff person, ServerHttpRequest request) {
        if (person.role() != Role.OWNER
                && Collections.disjoint(scopesFor(request), person.role().scopes())) {
            throw ErrorCode.FORBIDDEN.raise("The role " + person.role() + " may not make this call. Ask an owner.");
        }
    }

    private static List<Scope> scopesFor(ServerHttpRequest request) {
        return TABLE.stream()
                .filter(rule -> rule.covers(request))
                .flatMap(rule -> rule.scopes().stream())
                .toList();
    }

    private static Rule allow(String methods, String path, Scope... scopes) {
        return new Rule(
                List.of(methods.split(" ")),
                PathPatternParser.defaultInstance.parse(ApiSection.ADMIN.prefix() + path),
                List.of(scopes));
    }
}
