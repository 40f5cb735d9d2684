package dev.stockade.contracts;

/** Whatever is stored of {@code buyerId} is to be {@code into}'s, who is the same person. */
public record BuyerMerge(String buyerId, String into) {}
