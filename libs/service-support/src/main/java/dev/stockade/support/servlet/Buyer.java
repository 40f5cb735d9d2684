package dev.stockade.support.servlet;

/** The buyer whose token the gateway checked. */
public record Buyer(String id) {}
