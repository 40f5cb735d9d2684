package dev.stockade.gateway.routing;

import org.springframework.cloud.gateway.filter.GatewayFilter;
import org.springframework.cloud.gateway.filter.OrderedGatewayFilter;
import org.springframework.http.HttpHeaders;
import org.springframework.http.HttpMethod;
import org.springframework.http.InvalidMediaTypeException;
import org.springframework.http.MediaType;
import org.springframework.http.server.reactive.ServerHttpRequest;
import org.springframework.web.server.ServerWebExchange;
import org.springframework.web.util.pattern.PathPattern;

/** Sends a request for a list as a file to its service's export. */
final class Exports {

    private static final MediaType CSV = new MediaType("text", "csv");

    private Exports() {}

    static boolean isAskedFor(PathPattern list, ServerWebExchange exchange) {
        ServerHttpRequest request = exchange.getRequest();
        return request.getMethod().equals(HttpMethod.GET)
                && list.matches(request.getPath())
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
                        .request(request -> request.path(
                                exchange.getRequest().getURI().getRawPath().replaceFirst("/api/admin", "/exports")))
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
