package dev.stockade.gateway.routing;

import org.springframework.cloud.gateway.filter.GatewayFilter;
import org.springframework.cloud.gateway.filter.OrderedGatewayFilter;
import org.springframework.http.HttpHeaders;
import org.springframework.http.HttpMethod;
import org.springframework.http.InvalidMediaTypeException;
import org.springframework.http.MediaType;
import org.springframework.http.server.reactive.ServerHttpRequest;
import org.springframework.web.server.ServerWebExchange;

/** Sends a request for the list of orders as a file to order-service's export. */
final class OrderExports {

    private static final MediaType CSV = new MediaType("text", "csv");

    private OrderExports() {}

    static boolean isAskedFor(ServerWebExchange exchange) {
        ServerHttpRequest request = exchange.getRequest();
        return request.getMethod().equals(HttpMethod.GET)
                && request.getURI().getRawPath().equals("/api/admin/orders")
                && prefersCsv(request.getHeaders());
    }

    static boolean prefersCsv(HttpHeaders headers) {
        try {
            double csv = qualityOf(CSV, headers);
            return csv > 0 && csv >= qualityOf(MediaType.APPLICATION_JSON, headers);
        } catch (InvalidMediaTypeException unreadable) {
            return false;
        }
    }

    static GatewayFilter toExport() {
        return new OrderedGatewayFilter(
                (exchange, chain) -> chain.filter(exchange.mutate()
                        .request(request -> request.path("/exports/orders"))
                        .build()),
                0);
    }

    private static double qualityOf(MediaType type, HttpHeaders headers) {
        return headers.getAccept().stream()
                .filter(type::equalsTypeAndSubtype)
                .mapToDouble(MediaType::getQualityValue)
                .max()
                .orElse(0);
    }
}
