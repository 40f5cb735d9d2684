package dev.stockade.support.servlet;

import static java.util.Objects.requireNonNull;

import dev.stockade.support.ErrorCode;
import dev.stockade.support.Outages;
import dev.stockade.support.Refusal;
import dev.stockade.support.RefusedException;
import dev.stockade.support.StrictJson;
import dev.stockade.support.Trace;
import dev.stockade.support.csv.Mistakes;
import jakarta.servlet.http.HttpServletResponse;
import java.util.stream.Collectors;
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

    @ExceptionHandler
    ResponseEntity<ProblemDetail> refuse(Mistakes.InvalidImportException invalid) {
        var answer = ErrorCode.INVALID_IMPORT
                .because(String.valueOf(invalid.getMessage()))
                .toResponse(Trace.current());
        requireNonNull(answer.getBody()).setProperty("errors", invalid.first());
        return answer;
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
                    : ErrorCode.INVALID_REQUEST.because("The body must be one JSON object.");
        }
        if (failure instanceof NoHandlerFoundException || failure instanceof HttpRequestMethodNotSupportedException) {
            return Refusal.NOT_FOUND;
        }
        if (failure instanceof HttpMediaTypeNotSupportedException unsupported) {
            String wanted = unsupported.getSupportedMediaTypes().stream()
                    .filter(MediaType::isConcrete)
                    .map(MediaType::toString)
                    .distinct()
                    .collect(Collectors.joining(" or "));
            return ErrorCode.INVALID_REQUEST.because(
                    "Content-Type must be " + (wanted.isEmpty() ? MediaType.APPLICATION_JSON : wanted)
                            + ", with a known charset if it names one.");
        }
        if (failure instanceof MethodArgumentTypeMismatchException mismatch) {
            return ErrorCode.INVALID_REQUEST.because(mismatch.getName() + " has a value that it cannot take.");
        }
        if (failure instanceof InvalidParameterException) {
            return ErrorCode.INVALID_REQUEST.because("The query string is not percent-encoded UTF-8.");
        }
        if (failure instanceof ErrorResponse error && error.getStatusCode().is4xxClientError()) {
            return ErrorCode.INVALID_REQUEST.because(
                    String.valueOf(error.getBody().getDetail()));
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
