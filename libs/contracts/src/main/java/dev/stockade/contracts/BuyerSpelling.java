package dev.stockade.contracts;

/** The id of the buyer that an e-mail address stands for. {@code split} says that some of their orders are still under another spelling. */
public record BuyerSpelling(String buyerId, boolean split) {}
