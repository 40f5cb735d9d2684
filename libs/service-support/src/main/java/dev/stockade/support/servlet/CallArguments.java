package dev.stockade.support.servlet;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;

import dev.stockade.support.Inputs;
import dev.stockade.support.InternalHeaders;
import dev.stockade.support.Paging;
import java.net.URLDecoder;
import java.util.List;
import java.util.Map;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;
import org.springframework.core.MethodParameter;
import org.springframework.util.StringUtils;
import org.springframework.web.bind.support.WebDataBinderFactory;
import org.springframework.web.context.request.NativeWebRequest;
import org.springframework.web.method.support.HandlerMethodArgumentResolver;
import org.springframework.web.method.support.ModelAndViewContainer;

/** Gives handlers the parts of a call that every endpoint reads in the same way, already checked. */
final class CallArguments implements HandlerMethodArgumentResolver {

    private static final Map<Class<?>, Function<NativeWebRequest, Object>> READERS = Map.of(
            Actor.class, call -> new Actor(fromGateway(call, InternalHeaders.ACTOR)),
            Buyer.class, CallArguments::buyerOf,
            Deadline.class, call -> new Deadline(Long.parseLong(fromGateway(call, InternalHeaders.DEADLINE))),
            IdempotencyKey.class, call -> IdempotencyKey.parse(call.getHeader(IdempotencyKey.HEADER)),
            Paging.class, call -> Paging.of(call.getParameter("cursor"), call.getParameter("limit")));

    @Override
    public boolean supportsParameter(MethodParameter parameter) {
        return READERS.containsKey(parameter.getParameterType());
    }

    @Override
    public Object resolveArgument(
            MethodParameter parameter,
            @Nullable ModelAndViewContainer container,
            NativeWebRequest call,
            @Nullable WebDataBinderFactory binders) {
        return requireNonNull(READERS.get(parameter.getParameterType())).apply(call);
    }

    private static Buyer buyerOf(NativeWebRequest call) {
        return new Buyer(
                URLDecoder.decode(fromGateway(call, InternalHeaders.BUYER), UTF_8),
                List.of(StringUtils.commaDelimitedListToStringArray(call.getHeader(InternalHeaders.PASSED_SALES))));
    }

    private static String fromGateway(NativeWebRequest call, String header) {
        return Inputs.required("The " + header + " header", call.getHeader(header));
    }
}
