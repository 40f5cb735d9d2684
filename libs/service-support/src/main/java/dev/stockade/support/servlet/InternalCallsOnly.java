package dev.stockade.support.servlet;

import dev.stockade.support.ErrorCode;
import dev.stockade.support.InternalHeaders;
import dev.stockade.support.Refusal;
import dev.stockade.support.Secret;
import dev.stockade.support.Trace;
import dev.stockade.support.Traffic;
import jakarta.servlet.FilterChain;
import jakarta.servlet.ServletException;
import jakarta.servlet.http.HttpFilter;
import jakarta.servlet.http.HttpServletRequest;
import jakarta.servlet.http.HttpServletResponse;
import java.io.IOException;
import java.util.Set;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import org.springframework.http.MediaType;
import tools.jackson.databind.json.JsonMapper;

/** Lets in only calls from Stockade's own processes, and logs each under its trace id. */
final class InternalCallsOnly extends HttpFilter {

    private static final Logger log = LoggerFactory.getLogger("dev.stockade.calls");
    private static final Set<String> PROBES = Set.of("/readyz", "/livez");
    private static final Refusal STRANGER = ErrorCode.UNAUTHENTICATED.because("Call this service through the gateway.");

    private final transient Secret credential;
    private final transient JsonMapper json;

    InternalCallsOnly(Secret credential, JsonMapper json) {
        this.credential = credential;
        this.json = json;
    }

    @Override
    protected void doFilter(HttpServletRequest request, HttpServletResponse response, FilterChain chain)
            throws IOException, ServletException {
        if (PROBES.contains(request.getRequestURI())) {
            chain.doFilter(request, response);
        } else if (credential.matches(request.getHeader(InternalHeaders.CREDENTIAL))) {
            serve(request, response, chain);
        } else {
            response.setStatus(STRANGER.code().status().value());
            response.setContentType(MediaType.APPLICATION_PROBLEM_JSON_VALUE);
            json.writeValue(response.getOutputStream(), STRANGER.toProblem(null));
        }
    }

    private static void serve(HttpServletRequest request, HttpServletResponse response, FilterChain chain)
            throws IOException, ServletException {
        Trace trace = Trace.parse(request.getHeader(Trace.PARENT), request.getHeader(Trace.STATE));
        String traffic = request.getHeader(InternalHeaders.TRAFFIC);
        Trace.enter(trace == null || traffic == null ? trace : trace.as(Traffic.valueOf(traffic)));
        try {
            chain.doFilter(request, response);
            if (log.isDebugEnabled()) {
                log.debug("{} {} {}", request.getMethod(), request.getRequestURI(), response.getStatus());
            }
        } finally {
            Trace.leave();
        }
    }
}
