package dev.stockade.support;

/** Headers that only Stockade's own processes set. The gateway never copies them from a caller. */
public final class InternalHeaders {

    public static final String CREDENTIAL = "Stockade-Internal-Token";
    /** The buyer's id, URL-encoded. */
    public static final String BUYER = "Stockade-Buyer";
    /** The keys of the sales whose challenge the buyer has passed, parted by commas. */
    public static final String PASSED_SALES = "Stockade-Passed-Sales";

    /** Who calls: "operator", "staff:EMAIL", "key:NAME" or "buyer". */
    public static final String ACTOR = "Stockade-Actor";
    /** When the gateway stops waiting for the answer, in milliseconds since 1970. */
    public static final String DEADLINE = "Stockade-Deadline";

    /** A {@link Traffic}. Live, if it is missing. */
    public static final String TRAFFIC = "Stockade-Traffic";

    private InternalHeaders() {}
}
