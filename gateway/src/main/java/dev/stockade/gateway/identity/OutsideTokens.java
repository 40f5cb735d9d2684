package dev.stockade.gateway.identity;

import reactor.core.publisher.Mono;

/** Buyers' tokens that another party issues. */
public interface OutsideTokens {

    /** Empty for a token that is not valid; an error when that cannot be told now. */
    Mono<Caller.SignedInBuyer> check(String token);
}
