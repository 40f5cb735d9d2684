package dev.stockade.gateway.routing;

import java.time.Duration;
import org.springframework.cloud.gateway.filter.GatewayFilter;
import org.springframework.cloud.gateway.filter.NettyWriteResponseFilter;
import org.springframework.cloud.gateway.filter.OrderedGatewayFilter;
import org.springframework.http.HttpHeaders;
import org.springframework.http.HttpMethod;
import org.springframework.http.InvalidMediaTypeException;
import org.springframework.http.MediaType;
import org.springframework.http.server.reactive.ServerHttpRequest;
import org.springframework.web.server.ServerWebExchange;

/** Sends a request for the list of orders as a file to order-service's export, in a lane of its own. */
final class OrderExports {

    private static final MediaType CSV = new MediaType("text", "csv");
    private static final int MAX_AT_ONCE = 2;
    private static final Duration MAX_DOWNLOAD = Duration.ofMinutes(30);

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

    /** Wraps the writing of the answer too: an ordinary lane is left as soon as the headers have come. */
    static GatewayFilter lane() {
        var lane = new Lane(MAX_AT_ONCE);
        GatewayFilter export = (exchange, chain) -> lane.filter(
                        exchange.mutate()
                                .request(request -> request.path("/exports/orders"))
                                .build(),
                        chain)
                .timeout(MAX_DOWNLOAD);
        return new OrderedGatewayFilter(export, NettyWriteResponseFilter.WRITE_RESPONSE_FILTER_ORDER - 1);
    }

    private static double qualityOf(MediaType type, HttpHeaders headers) {
        return headers.getAccept().stream()
                .filter(type::equalsTypeAndSubtype)
                .mapToDouble(MediaType::getQualityValue)
                .max()
                .orElse(0);
    }
}
