package dev.stockade.gateway.edge;

import dev.stockade.gateway.identity.Caller;
import dev.stockade.support.Trace;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.springframework.web.server.ServerWebExchange;

/** What the gateway knows of the request in hand. {@code passedSales} are those for which a buyer has shown a pass. */
public record Call(Trace trace, @Nullable Caller caller, List<String> passedSales) {

    private static final String ATTRIBUTE = Call.class.getName();

    public static Call of(ServerWebExchange exchange) {
        return exchange.getRequiredAttribute(ATTRIBUTE);
    }

    public String traceId() {
        return trace.id();
    }

    public @Nullable String buyerId() {
        return caller instanceof Caller.SignedInBuyer buyer ? buyer.id() : null;
    }

    static Call begin(ServerWebExchange exchange) {
        Trace given = Trace.parse(header(exchange, Trace.PARENT), header(exchange, Trace.STATE));
        return new Call(given == null ? Trace.start() : given, null, List.of()).keepIn(exchange);
    }

    /** Joined, since a state may come in several lines, and two parents are not a valid one. */
    private static @Nullable String header(ServerWebExchange exchange, String name) {
        var lines = exchange.getRequest().getHeaders().get(name);
        return lines == null ? null : String.join(",", lines);
    }

    Call keepIn(ServerWebExchange exchange) {
        exchange.getAttributes().put(ATTRIBUTE, this);
        return this;
    }
}
