package dev.stockade.gateway.edge;

import dev.stockade.gateway.support.WholeBodies;
import dev.stockade.support.ErrorCode;
import dev.stockade.support.Outages;
import dev.stockade.support.Refusal;
import dev.stockade.support.RefusedException;
import dev.stockade.support.StrictJson;
import dev.stockade.support.Trace;
import io.netty.channel.ChannelException;
import java.nio.ByteBuffer;
import java.util.Objects;
import java.util.stream.Stream;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import org.springframework.core.NestedExceptionUtils;
import org.springframework.core.Ordered;
import org.springframework.core.codec.DecodingException;
import org.springframework.http.HttpHeaders;
import org.springframework.http.HttpStatus;
import org.springframework.http.MediaType;
import org.springframework.http.server.reactive.ServerHttpResponse;
import org.springframework.stereotype.Component;
import org.springframework.web.ErrorResponse;
import org.springframework.web.server.ServerWebExchange;
import org.springframework.web.server.ServerWebInputException;
import org.springframework.web.server.UnsupportedMediaTypeStatusException;
import org.springframework.web.server.WebExceptionHandler;
import reactor.core.publisher.Mono;
import reactor.netty.channel.AbortedException;
import tools.jackson.core.JacksonException;
import tools.jackson.databind.json.JsonMapper;

/** The one place where a failure in the gateway becomes a problem answer. */
@Component
public record ProblemAnswers(JsonMapper json) implements WebExceptionHandler, Ordered {

    private static final Logger log = LoggerFactory.getLogger(ProblemAnswers.class);

    @Override
    public int getOrder() {
        return Ordered.HIGHEST_PRECEDENCE;
    }

    @Override
    public Mono<Void> handle(ServerWebExchange exchange, Throwable failure) {
        return exchange.getResponse().isCommitted()
                ? Mono.error(failure)
                : answer(exchange, refusalFor(failure, Call.of(exchange).traceId()));
    }

    public Mono<Void> answer(ServerWebExchange exchange, Refusal refusal) {
        ServerHttpResponse response = exchange.getResponse();
        var problem = refusal.toResponse(Call.of(exchange).traceId());
        byte[] body = json.writeValueAsBytes(problem.getBody());
        response.setStatusCode(problem.getStatusCode());
        response.getHeaders().remove(HttpHeaders.TRANSFER_ENCODING);
        response.getHeaders().putAll(problem.getHeaders());
        return WholeBodies.write(ByteBuffer.wrap(body), MediaType.APPLICATION_PROBLEM_JSON_VALUE, response);
    }

    /** Logs the failures that are not the caller's doing. */
    public static Refusal refusalFor(Throwable failure, String traceId) {
        for (Throwable cause = failure; cause != null; cause = cause.getCause()) {
            if (cause instanceof RefusedException refused) {
                return refused.refusal();
            }
            if (cause instanceof DecodingException && cause.getCause() instanceof JacksonException badJson) {
                return StrictJson.explain(badJson);
            }
        }
        if (failure instanceof ErrorResponse error && error.getStatusCode().is4xxClientError()) {
            return callersMistake(error);
        }
        Throwable root = NestedExceptionUtils.getMostSpecificCause(failure);
        if (failure instanceof ErrorResponse || wentUnanswered(failure)) {
            Trace.under(traceId, () -> log.warn("Unavailable: {}", root.toString()));
            return Refusal.UNAVAILABLE;
        }
        Trace.under(traceId, () -> log.error("Unexpected failure", failure));
        return Refusal.INTERNAL_ERROR;
    }

    /** Netty reports a connection that closed under a request, and its own timeouts, as no IOException. */
    private static boolean wentUnanswered(Throwable failure) {
        return Outages.explain(failure)
                || Stream.iterate(failure, Objects::nonNull, Throwable::getCause)
                        .anyMatch(cause -> cause instanceof AbortedException || cause instanceof ChannelException);
    }

    private static Refusal callersMistake(ErrorResponse error) {
        if (error instanceof UnsupportedMediaTypeStatusException) {
            return ErrorCode.INVALID_REQUEST.because("Content-Type must be application/json.");
        }
        if (error instanceof ServerWebInputException input) {
            return ErrorCode.INVALID_REQUEST.because("The request is incomplete or unreadable: " + input.getReason());
        }
        return error.getStatusCode().isSameCodeAs(HttpStatus.NOT_FOUND)
                        || error.getStatusCode().isSameCodeAs(HttpStatus.METHOD_NOT_ALLOWED)
                ? Refusal.NOT_FOUND
                : ErrorCode.INVALID_REQUEST.because(
                        String.valueOf(error.getBody().getDetail()));
    }
}
