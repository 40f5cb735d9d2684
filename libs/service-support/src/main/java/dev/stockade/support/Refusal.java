package dev.stockade.support;

import com.fasterxml.jackson.annotation.JsonIgnoreProperties;
import org.jspecify.annotations.Nullable;
import org.springframework.http.HttpHeaders;
import org.springframework.http.MediaType;
import org.springframework.http.ProblemDetail;
import org.springframework.http.ResponseEntity;

/** Why a call was turned down. {@code sku} names the line that caused it, where one did. */
@JsonIgnoreProperties(ignoreUnknown = true)
public record Refusal(
        ErrorCode code, String detail, @Nullable String sku) {

    public static final Refusal UNAVAILABLE =
            ErrorCode.UNAVAILABLE.because("Part of the shop did not answer. Send the same request again in a moment.");
    public static final Refusal BUSY = ErrorCode.BUSY.because(
            "The shop has more requests than it can serve. Send the same request again in a moment.");
    public static final Refusal INTERNAL_ERROR = ErrorCode.INTERNAL_ERROR.because(
            "The shop failed unexpectedly. Its logs have the cause under this traceId.");
    public static final Refusal NOT_FOUND = ErrorCode.NOT_FOUND.because("The API has no such method and path.");
    public static final Refusal UNKNOWN_ORDER = ErrorCode.UNKNOWN_ORDER.because("There is no such order.");

    public static final Refusal CART_EMPTY =
            ErrorCode.CART_EMPTY.because("The cart is empty. Add something to it first.");
    public static final Refusal KEY_REUSED =
            ErrorCode.KEY_REUSED.because("This Idempotency-Key was used with another body. Use a new key.");

    public static final Refusal LARGE_IMPORT =
            ErrorCode.TOO_LARGE.because("An import is at most 20 MiB. Split the file.");
    public static final Refusal LARGE_PICTURE =
            ErrorCode.TOO_LARGE.because("A picture is at most 10 MiB. Save it smaller.");

    public static Refusal unknownProduct(String sku) {
        return ErrorCode.UNKNOWN_PRODUCT.because("There is no product " + sku + ".", sku);
    }

    public static Refusal unknownSale(String id) {
        return ErrorCode.UNKNOWN_SALE.because("There is no sale " + id + ".");
    }

    public static Refusal unknownListing(String id) {
        return ErrorCode.UNKNOWN_LISTING.because("There is no listing " + id + ".");
    }

    public RefusedException raise() {
        return new RefusedException(this);
    }

    public ProblemDetail toProblem(@Nullable String traceId) {
        var problem = ProblemDetail.forStatusAndDetail(code.status(), detail);
        problem.setProperty("code", code);
        if (sku != null) {
            problem.setProperty("sku", sku);
        }
        if (traceId != null) {
            problem.setProperty("traceId", traceId);
        }
        return problem;
    }

    public ResponseEntity<ProblemDetail> toResponse(@Nullable String traceId) {
        var response = ResponseEntity.status(code.status()).contentType(MediaType.APPLICATION_PROBLEM_JSON);
        if (code.asksToRetry()) {
            response.header(HttpHeaders.RETRY_AFTER, "1");
        }
        if (code == ErrorCode.UNAUTHENTICATED) {
            response.header(HttpHeaders.WWW_AUTHENTICATE, "Bearer");
        }
        return response.body(toProblem(traceId));
    }
}
