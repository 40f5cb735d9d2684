package dev.stockade.support;

import org.springframework.http.HttpStatus;

/** Every reason for which the API turns a call down, with its HTTP status. */
public enum ErrorCode {
    INVALID_REQUEST(400),
    UNAUTHENTICATED(401),
    FORBIDDEN(403),
    NOT_ADMITTED(403),
    BAD_CODE(403),
    CHALLENGE_NEEDED(403),
    UNKNOWN_PRODUCT(404),
    UNKNOWN_SALE(404),
    UNKNOWN_LISTING(404),
    UNKNOWN_ORDER(404),
    UNKNOWN_ZONE(404),
    NOT_FOUND(404),
    SOLD_OUT(409),
    LIMIT_EXCEEDED(409),
    TOO_MANY_UNPAID(409),
    SALE_NOT_OPEN(409),
    SALE_PAUSED(409),
    SALE_CLOSED(409),
    PRICE_CHANGED(409),
    CART_CHANGED(409),
    CART_EMPTY(409),
    ORDER_CLOSED(409),
    ALREADY_PAID(409),
    NOT_PAID(409),
    REFERENCE_USED(409),
    ALREADY_FULFILLED(409),
    ALREADY_REFUNDED(409),
    DELIVERY_NEEDED(409),
    NOT_SHIPPED_THERE(409),
    TOTAL_FIXED(409),
    PAYMENT_REFUSED(409),
    SHIPMENT_STOPPED(409),
    ALREADY_EXISTS(409),
    IN_USE(409),
    TOTAL_BELOW_COMMITTED(409),
    EDIT_CONFLICT(412),
    TOO_LARGE(413),
    KEY_REUSED(422),
    AMOUNT_MISMATCH(422),
    INVALID_IMPORT(422),
    RATE_LIMITED(429),
    INTERNAL_ERROR(500),
    BUSY(503),
    UNAVAILABLE(503);

    private final HttpStatus status;

    ErrorCode(int status) {
        this.status = HttpStatus.valueOf(status);
    }

    public HttpStatus status() {
        return status;
    }

    public boolean asksToRetry() {
        return this == RATE_LIMITED || this == BUSY || this == UNAVAILABLE;
    }

    public RefusedException raise(String detail) {
        return because(detail).raise();
    }

    public Refusal because(String detail) {
        return new Refusal(this, detail, null);
    }

    public Refusal because(String detail, String sku) {
        return new Refusal(this, detail, sku);
    }
}
