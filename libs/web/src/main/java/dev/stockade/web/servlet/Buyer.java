package dev.stockade.web.servlet;

/** The buyer whose token the gateway checked. */
public record Buyer(String id) {}
