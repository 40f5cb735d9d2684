package dev.stockade.gateway.routing;

import static org.springframework.cloud.gateway.support.RouteMetadataUtils.RESPONSE_TIMEOUT_ATTR;

import dev.stockade.gateway.edge.ApiSection;
import java.time.Duration;
import java.util.function.Predicate;
import java.util.regex.Pattern;
import org.springframework.cloud.gateway.route.Route;
import org.springframework.cloud.gateway.route.RouteLocator;
import org.springframework.context.annotation.Bean;
import org.springframework.context.annotation.Configuration;
import org.springframework.http.HttpMethod;
import org.springframework.http.server.reactive.ServerHttpRequest;
import org.springframework.web.util.pattern.PathPattern;
import org.springframework.web.util.pattern.PathPatternParser;
import reactor.core.publisher.Flux;

/** Which service answers what. The first match wins. */
@Configuration(proxyBeanMethods = false)
class Routes {

    /** Short enough that the loss of an instance holds its buyers up for less than five seconds. */
    static final Duration CHECKOUT = Duration.ofSeconds(4);

    private static final Duration ORDINARY = Duration.ofSeconds(10);
    private static final Duration BULK = Duration.ofMinutes(5);
    private static final Duration TIME_TO_READ = Duration.ofSeconds(30);
    private static final Duration TIME_TO_DOWNLOAD = Duration.ofMinutes(30);

    @Bean
    RouteLocator serviceRoutes() {
        return () -> Flux.just(
                route("order-lists", "order", 128, CHECKOUT, reads(path -> path.equals("/api/orders"))),
                route("order-reads", "order", 128, CHECKOUT, reads(path -> ApiSection.isUnder(path, "/api/orders"))),
                route(
                        "payment-sessions",
                        "order",
                        128,
                        CHECKOUT,
                        request -> request.getURI().getRawPath().startsWith("/api/orders/")
                                && request.getURI().getRawPath().contains("/payment-")),
                route("orders", "order", 512, CHECKOUT, "/api/orders"),
                route("cart", "cart", 512, ORDINARY, "/api/cart"),
                export("exports", "order", "orders"),
                export("shipment-exports", "order", "shipments"),
                export("catalog-exports", "inventory", "products"),
                export("code-exports", "inventory", "sales/{id}/codes"),
                export("entrant-exports", "order", "sales/{id}/entrants"),
                route("presale-access", "inventory", 512, CHECKOUT, matching("/api/sales/[^/]+/access")),
                route("lookalikes", "order", 2, BULK, matching("/api/admin/sales/[^/]+/lookalikes")),
                route(
                        "entrants",
                        "order",
                        8,
                        ORDINARY,
                        matching("/api/admin/(sales/[^/]+/(entrants|bulk-actions)|bulk-actions|bulk-previews)(/.+)?")),
                route("order-searches", "order", 64, CHECKOUT, reads(path -> path.equals("/api/admin/orders"))),
                route("order-admin", "order", 256, CHECKOUT, "/api/admin/orders"),
                route(
                        "access",
                        "order",
                        16,
                        ORDINARY,
                        "/api/admin/keys",
                        "/api/admin/staff",
                        "/api/admin/sign-in-rules",
                        "/api/admin/blocked-buyers",
                        "/api/admin/access-changes"),
                route("audit", "order", 2, BULK, "/api/admin/audit"),
                route("stripe", "order", 64, ORDINARY, "/api/stripe"),
                route(
                        "order-chores",
                        "order",
                        4,
                        BULK,
                        "/api/admin/fulfilment-imports",
                        "/api/admin/erasures",
                        "/api/admin/readiness"),
                route(
                        "order-set-up",
                        "order",
                        32,
                        ORDINARY,
                        "/api/admin/shipping-zones",
                        "/api/admin/shipments",
                        "/api/admin/mail",
                        "/api/admin/outgoing-mail",
                        "/api/admin/webhooks"),
                route("imports", "inventory", 2, BULK, "/api/admin/product-imports"),
                route("pictures", "inventory", 4, BULK, "/api/admin/pictures"),
                route("order-records", "order", 64, ORDINARY, "/api/admin/order-events", "/api/admin/refused-payments"),
                route(
                        "reports",
                        "order",
                        16,
                        ORDINARY,
                        reads(Pattern.compile("/api/admin/(sales/[^/]+/report(/listings)?|order-totals)")
                                .asMatchPredicate())),
                route(
                        "catalog",
                        "inventory",
                        256,
                        ORDINARY,
                        "/api/admin/products",
                        "/api/admin/listings",
                        "/api/admin/shop",
                        "/api/admin/sales",
                        "/api/admin/catalog-changes"));
    }

    private static Route export(String id, String service, String list) {
        PathPattern path = PathPatternParser.defaultInstance.parse("/api/admin/" + list);
        return Route.async()
                .id(id)
                .uri("lb://" + service)
                .predicate(exchange -> Exports.isAskedFor(path, exchange))
                .filter(new RouteLimit(2, TIME_TO_DOWNLOAD))
                .filter(Exports.toExport())
                .metadata(RESPONSE_TIMEOUT_ATTR, BULK.toMillis())
                .build();
    }

    /** Prefixes are compared with the raw path, as the API filter compared them. */
    private static Route route(String id, String service, int maxInFlight, Duration timeout, String... prefixes) {
        return route(
                id,
                service,
                maxInFlight,
                timeout,
                request -> isUnder(request.getURI().getRawPath(), prefixes));
    }

    private static Predicate<ServerHttpRequest> matching(String path) {
        Pattern pattern = Pattern.compile(path);
        return request -> pattern.matcher(request.getURI().getRawPath()).matches();
    }

    private static Predicate<ServerHttpRequest> reads(Predicate<String> path) {
        return request -> !request.getMethod().equals(HttpMethod.POST)
                && path.test(request.getURI().getRawPath());
    }

    private static Route route(
            String id, String service, int maxInFlight, Duration timeout, Predicate<ServerHttpRequest> takes) {
        return Route.async()
                .id(id)
                .uri("lb://" + service)
                .predicate(exchange -> takes.test(exchange.getRequest()))
                .filter(new RouteLimit(maxInFlight, timeout.plus(TIME_TO_READ)))
                .metadata(RESPONSE_TIMEOUT_ATTR, timeout.toMillis())
                .build();
    }

    private static boolean isUnder(String path, String... prefixes) {
        for (String prefix : prefixes) {
            if (ApiSection.isUnder(path, prefix)) {
                return true;
            }
        }
        return false;
    }
}
