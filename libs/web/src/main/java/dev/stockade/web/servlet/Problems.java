package dev.stockade.web.servlet;

import dev.stockade.web.Code;
import dev.stockade.web.Outages;
import dev.stockade.web.Refusal;
import dev.stockade.web.RefusedException;
import dev.stockade.web.StrictJson;
import dev.stockade.web.Trace;
import jakarta.servlet.http.HttpServletResponse;
import org.apache.tomcat.util.http.InvalidParameterException;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import org.springframework.core.NestedExceptionUtils;
import org.springframework.http.MediaType;
import org.springframework.http.ProblemDetail;
import org.springframework.http.ResponseEntity;
import org.springframework.http.converter.HttpMessageNotReadableException;
import org.springframework.web.ErrorResponse;
import org.springframework.web.HttpMediaTypeNotSupportedException;
import org.springframework.web.HttpRequestMethodNotSupportedException;
import org.springframework.web.bind.annotation.ExceptionHandler;
import org.springframework.web.bind.annotation.RestControllerAdvice;
import org.springframework.web.context.request.async.AsyncRequestNotUsableException;
import org.springframework.web.method.annotation.MethodArgumentTypeMismatchException;
import org.springframework.web.servlet.NoHandlerFoundException;
import tools.jackson.core.JacksonException;

/** The one place where a failure becomes a problem answer. */
@RestControllerAdvice
public class Problems {

    private static final Logger log = LoggerFactory.getLogger(Problems.class);

    @ExceptionHandler
    ResponseEntity<ProblemDetail> answer(Exception failure, HttpServletResponse response) throws Exception {
        if (response.isCommitted()) {
            // Left to Tomcat, which breaks the connection: half a download must not pass for a whole one.
            throw failure;
        }
        return refusalFor(failure).toResponse(Trace.current());
    }

    @ExceptionHandler(AsyncRequestNotUsableException.class)
    void callerHasGone() {
        log.debug("The caller went away before the answer");
    }

    /** Logs the failures that are not the caller's doing. */
    public static Refusal refusalFor(Exception failure) {
        if (failure instanceof RefusedException refused) {
            return refused.refusal();
        }
        if (failure instanceof HttpMessageNotReadableException) {
            return failure.getCause() instanceof JacksonException cause
                    ? StrictJson.explain(cause)
                    : Code.INVALID_REQUEST.because("The body must be one JSON object.");
        }
        if (failure instanceof NoHandlerFoundException || failure instanceof HttpRequestMethodNotSupportedException) {
            return Refusal.NOT_FOUND;
        }
        if (failure instanceof HttpMediaTypeNotSupportedException unsupported) {
            var wanted = unsupported.getSupportedMediaTypes().stream().findFirst();
            return Code.INVALID_REQUEST.because("Content-Type must be " + wanted.orElse(MediaType.APPLICATION_JSON)
                    + ", with a known charset if it names one.");
        }
        if (failure instanceof MethodArgumentTypeMismatchException mismatch) {
            return Code.INVALID_REQUEST.because(mismatch.getName() + " has a value that it cannot take.");
        }
        if (failure instanceof InvalidParameterException) {
            return Code.INVALID_REQUEST.because("The query string is not percent-encoded UTF-8.");
        }
        if (failure instanceof ErrorResponse error && error.getStatusCode().is4xxClientError()) {
            return Code.INVALID_REQUEST.because(String.valueOf(error.getBody().getDetail()));
        }
        if (Outages.explain(failure)) {
            log.warn(
                    "Unavailable: {}",
                    NestedExceptionUtils.getMostSpecificCause(failure).toString());
            return Refusal.UNAVAILABLE;
        }
        log.error("Unexpected failure", failure);
        return Refusal.INTERNAL_ERROR;
    }
}
