package dev.stockade.gateway.waitingroom;

import static java.util.Objects.requireNonNull;

import dev.stockade.contracts.Item;
import dev.stockade.contracts.Join;
import dev.stockade.contracts.Place;
import dev.stockade.gateway.edge.ApiFilter;
import dev.stockade.gateway.edge.Call;
import dev.stockade.gateway.support.EventLoops;
import dev.stockade.gateway.support.ServiceCalls;
import dev.stockade.gateway.support.WholeBodies;
import dev.stockade.support.ErrorCode;
import dev.stockade.support.Inputs;
import dev.stockade.support.Refusal;
import dev.stockade.support.StrictJson;
import dev.stockade.support.Trace;
import dev.stockade.support.batch.Batcher;
import dev.stockade.support.servlet.Deadline;
import io.micrometer.core.instrument.MeterRegistry;
import java.time.Duration;
import java.util.List;
import org.springframework.core.Ordered;
import org.springframework.core.io.buffer.DataBufferUtils;
import org.springframework.http.HttpMethod;
import org.springframework.http.server.reactive.ServerHttpRequest;
import org.springframework.stereotype.Component;
import org.springframework.web.reactive.function.client.WebClient;
import org.springframework.web.server.ServerWebExchange;
import org.springframework.web.server.WebFilter;
import org.springframework.web.server.WebFilterChain;
import reactor.core.publisher.Mono;
import tools.jackson.core.JacksonException;
import tools.jackson.databind.json.JsonMapper;

/** Joins go to inventory-service in batches, and polls are answered from memory. A filter, because a crowd polls. */
@Component
class WaitingRoomEndpoints implements WebFilter, Ordered {

    private static final String PREFIX = "/api/waiting-room/";
    private static final Duration JOIN_TIMEOUT = Duration.ofSeconds(4);
    private static final Refusal NO_PLACE =
            ErrorCode.NOT_FOUND.because("You have no place in this waiting room. Join it first.");

    private final Rooms rooms;
    private final JsonMapper json;
    private final Batcher<Join, Join.Answer> joins;

    WaitingRoomEndpoints(Rooms rooms, WebClient services, JsonMapper json, MeterRegistry meters) {
        this.rooms = rooms;
        this.json = json;
        this.joins = new Batcher<>(
                "join",
                Batcher.Limits.GATEWAY,
                join -> List.of(Inputs.keyOf(join.sku())),
                batch -> List.of(requireNonNull(ServiceCalls.post(
                                services, "http://inventory/internal/joins", Trace.inHand(), batch, Join.Answer[].class)
                        .block(JOIN_TIMEOUT))),
                meters);
    }

    @Override
    public int getOrder() {
        return ApiFilter.ORDER + 2;
    }

    @Override
    public Mono<Void> filter(ServerWebExchange exchange, WebFilterChain chain) {
        ServerHttpRequest request = exchange.getRequest();
        String path = request.getURI().getRawPath();
        boolean isJoin = request.getMethod().equals(HttpMethod.POST);
        if (!path.startsWith(PREFIX)
                || path.indexOf('/', PREFIX.length()) >= 0
                || !(isJoin || request.getMethod().equals(HttpMethod.GET))) {
            return chain.filter(exchange);
        }
        String saleId = Inputs.id("saleId", path.substring(PREFIX.length()));
        Call call = Call.of(exchange);
        String buyerId = requireNonNull(call.buyerId());
        var view = isJoin
                ? wishOf(request)
                        .flatMap(wish -> join(
                                new Join(
                                        saleId,
                                        buyerId,
                                        wish.sku(),
                                        wish.quantity(),
                                        call.passedSales().contains(Inputs.keyOf(saleId))),
                                call.trace(),
                                request))
                        .flatMap(place -> rooms.viewOf(saleId, call, place))
                : rooms.viewOf(saleId, call, null);
        return view.flatMap(found ->
                WholeBodies.write(json.writeValueAsBytes(found.orElseThrow(NO_PLACE::raise)), exchange.getResponse()));
    }

    private Mono<Place> join(Join join, Trace trace, ServerHttpRequest request) {
        var deadline = Deadline.in(JOIN_TIMEOUT);
        return EventLoops.await(request, joins.enqueue(join, deadline, trace), JOIN_TIMEOUT)
                .flatMap(joined -> joined.refusal() != null
                        ? Mono.error(joined.refusal().raise())
                        : Mono.just(requireNonNull(joined.place())));
    }

    private Mono<Item> wishOf(ServerHttpRequest request) {
        return DataBufferUtils.join(request.getBody())
                .mapNotNull(body -> json.readValue(body.asInputStream(true), Item.class))
                .onErrorMap(
                        JacksonException.class,
                        badJson -> StrictJson.explain(badJson).raise())
                .switchIfEmpty(Mono.error(() -> Inputs.invalid("The body must be one JSON object.")));
    }
}
