package dev.stockade.gateway.identity;

import dev.stockade.support.Inputs;
import dev.stockade.support.Mailbox;
import java.time.Duration;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.List;
import org.springframework.http.HttpHeaders;
import org.springframework.stereotype.Component;

/** What a solved challenge buys: a pass for one buyer in one sale, or for one mailbox. */
@Component
public class Passes {

    public static final String HEADER = "Stockade-Pass";

    public record Issued(String pass, Instant expiresAt) {}

    /** Long enough to be earned when a sale is announced. */
    private static final Duration FOR_A_SALE = Duration.ofDays(30);

    /** Short, so that sending a mailbox codes day after day goes on costing work. */
    private static final Duration FOR_A_MAILBOX = Duration.ofHours(1);

    private final Signatures signatures;

    Passes(Signatures signatures) {
        this.signatures = signatures;
    }

    public Issued forSale(String saleKey, String buyerId) {
        return issue(saleKey, FOR_A_SALE, "buyer " + buyerId);
    }

    public Issued forMailbox(String email) {
        return issue("mailbox", FOR_A_MAILBOX, "mailbox " + Mailbox.of(email));
    }

    /** The keys of the sales for which the request has a pass of this buyer's. */
    public List<String> salesPassed(HttpHeaders headers, String buyerId) {
        return headers.containsHeader(HEADER) ? subjects(headers, "buyer " + buyerId) : List.of();
    }

    public boolean mailboxPassed(HttpHeaders headers, String email) {
        return !subjects(headers, "mailbox " + Mailbox.of(email)).isEmpty();
    }

    private Issued issue(String subject, Duration life, String context) {
        Instant expiresAt = Instant.now().plus(life).truncatedTo(ChronoUnit.SECONDS);
        return new Issued(signatures.sign(subject, expiresAt, context), expiresAt);
    }

    /** An order may have a line from each of several sales. */
    private List<String> subjects(HttpHeaders headers, String context) {
        return headers.getValuesAsList(HEADER).stream()
                .limit(Inputs.MAX_LINES)
                .flatMap(pass -> signatures.subjectOf(pass, context).stream())
                .toList();
    }
}
