package dev.stockade.support.servlet;

import dev.stockade.support.Inputs;
import dev.stockade.support.Paging;
import jakarta.servlet.http.HttpServletRequest;
import jakarta.servlet.http.HttpServletResponse;
import java.lang.reflect.Parameter;
import java.lang.reflect.RecordComponent;
import java.util.Arrays;
import java.util.stream.Stream;
import org.springframework.web.bind.annotation.ModelAttribute;
import org.springframework.web.bind.annotation.RequestParam;
import org.springframework.web.method.HandlerMethod;
import org.springframework.web.servlet.HandlerInterceptor;

/** Refuses a staff call with a parameter that its handler does not take: a misspelt filter would match everything. */
final class KnownParameters implements HandlerInterceptor {

    static final String[] PATHS = {"/api/admin/**", "/exports/**"};

    @Override
    public boolean preHandle(HttpServletRequest request, HttpServletResponse response, Object handler) {
        if (request.getQueryString() != null && handler instanceof HandlerMethod method) {
            var known = Arrays.stream(method.getMethod().getParameters())
                    .flatMap(KnownParameters::namesOf)
                    .toList();
            Inputs.onlyParameters(request.getParameterMap().keySet(), known);
        }
        return true;
    }

    private static Stream<String> namesOf(Parameter parameter) {
        if (parameter.getType() == Paging.class) {
            return Stream.of("cursor", "limit");
        }
        if (parameter.isAnnotationPresent(ModelAttribute.class)) {
            return Arrays.stream(parameter.getType().getRecordComponents()).map(RecordComponent::getName);
        }
        return parameter.isAnnotationPresent(RequestParam.class) ? Stream.of(parameter.getName()) : Stream.empty();
    }
}
