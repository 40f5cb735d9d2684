package dev.stockade.support.servlet;

import jakarta.servlet.http.HttpServletRequest;
import jakarta.servlet.http.HttpServletResponse;
import org.jspecify.annotations.Nullable;
import org.springframework.web.method.HandlerMethod;
import org.springframework.web.servlet.HandlerInterceptor;

/** Tells whether this thread is serving a read, of which callers can send any number. */
public final class Reads implements HandlerInterceptor {

    private static final ThreadLocal<Boolean> READING = ThreadLocal.withInitial(() -> false);

    public static boolean inProgress() {
        return READING.get();
    }

    /** The shop's own GETs are few, and payments depend on one of them, the list of keys. */
    @Override
    public boolean preHandle(HttpServletRequest request, HttpServletResponse response, Object handler) {
        READING.set((request.getMethod().matches("GET|HEAD")
                        && !request.getRequestURI().startsWith("/internal/"))
                || (handler instanceof HandlerMethod method && method.hasMethodAnnotation(Read.class)));
        return true;
    }

    @Override
    public void afterCompletion(
            HttpServletRequest request, HttpServletResponse response, Object handler, @Nullable Exception failure) {
        READING.remove();
    }
}
