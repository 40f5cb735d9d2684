package dev.stockade.gateway.challenge;

import static java.util.Objects.requireNonNull;

import dev.stockade.gateway.edge.Call;
import dev.stockade.gateway.identity.Passes;
import dev.stockade.gateway.reads.PublicReads;
import dev.stockade.support.Inputs;
import dev.stockade.support.Mailbox;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.PathVariable;
import org.springframework.web.bind.annotation.PostMapping;
import org.springframework.web.bind.annotation.RequestBody;
import org.springframework.web.bind.annotation.RestController;
import org.springframework.web.server.ServerWebExchange;
import reactor.core.publisher.Mono;

/** Gives out challenges, and passes for their solutions. Nothing is stored, so any gateway can take either step. */
@RestController
record ChallengeEndpoints(ProofOfWork work, Passes passes, PublicReads catalog) {

    record SolutionForm(String solution) {

        SolutionForm {
            Inputs.text("solution", solution, MAX_SOLUTION);
        }
    }

    record MailboxForm(String email) {

        MailboxForm {
            email = Inputs.email("email", email);
        }
    }

    record MailboxSolutionForm(String email, String solution) {

        MailboxSolutionForm {
            email = Inputs.email("email", email);
            Inputs.text("solution", solution, MAX_SOLUTION);
        }
    }

    private static final int MAX_SOLUTION = 1_000;

    @GetMapping("/api/sales/{id}/challenge")
    Mono<ProofOfWork.Challenge> forSale(@PathVariable String id, ServerWebExchange exchange) {
        String key = Inputs.keyOf(Inputs.id("id", id));
        return catalog.requireSale(key, exchange)
                .then(Mono.fromSupplier(() -> work.create("sale", key, buyerIn(exchange))));
    }

    @PostMapping("/api/sales/{id}/challenge")
    Passes.Issued passForSale(@PathVariable String id, @RequestBody SolutionForm form, ServerWebExchange exchange) {
        String key = Inputs.keyOf(Inputs.id("id", id));
        work.requireSolved(form.solution(), "sale", key, buyerIn(exchange));
        return passes.forSale(key, buyerIn(exchange));
    }

    /** A POST, so that no address is in a URL. */
    @PostMapping("/api/sign-in/challenges")
    ProofOfWork.Challenge forMailbox(@RequestBody MailboxForm form) {
        return work.create("mailbox", Mailbox.of(form.email()));
    }

    @PostMapping("/api/sign-in/passes")
    Passes.Issued passForMailbox(@RequestBody MailboxSolutionForm form) {
        work.requireSolved(form.solution(), "mailbox", Mailbox.of(form.email()));
        return passes.forMailbox(form.email());
    }

    private static String buyerIn(ServerWebExchange exchange) {
        return requireNonNull(Call.of(exchange).buyerId());
    }
}
