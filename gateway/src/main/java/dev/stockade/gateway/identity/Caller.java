package dev.stockade.gateway.identity;

import java.time.Instant;

/** Whom a valid token stands for. */
public sealed interface Caller {

    record Operator() implements Caller {}

    record SignedInBuyer(String id, Instant expiresAt) implements Caller {}
}
