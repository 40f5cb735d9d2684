package dev.stockade.gateway.edge;

import dev.stockade.gateway.identity.Caller;
import java.util.HexFormat;
import java.util.concurrent.ThreadLocalRandom;
import org.jspecify.annotations.Nullable;
import org.springframework.web.server.ServerWebExchange;

/** What the gateway knows of the request in hand. */
public record Call(String traceId, @Nullable Caller caller) {

    private static final String ATTRIBUTE = Call.class.getName();

    public static Call of(ServerWebExchange exchange) {
        return exchange.getRequiredAttribute(ATTRIBUTE);
    }

    public @Nullable String buyerId() {
        return caller instanceof Caller.SignedInBuyer buyer ? buyer.id() : null;
    }

    static Call begin(ServerWebExchange exchange) {
        var random = ThreadLocalRandom.current();
        String traceId =
                HexFormat.of().toHexDigits(random.nextLong()) + HexFormat.of().toHexDigits(random.nextLong());
        return new Call(traceId, null).keepIn(exchange);
    }

    Call keepIn(ServerWebExchange exchange) {
        exchange.getAttributes().put(ATTRIBUTE, this);
        return this;
    }
}
