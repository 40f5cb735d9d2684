package dev.stockade.contracts;

/** Puts {@code alias} wherever {@code buyerId} is stored, provided that the buyer has just these many holds, and none is open. */
public record BuyerAlias(String buyerId, String alias, long holds) {}
