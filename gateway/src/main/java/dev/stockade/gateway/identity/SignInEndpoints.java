package dev.stockade.gateway.identity;

import dev.stockade.support.Inputs;
import dev.stockade.support.ProcessSettings;
import dev.stockade.support.Refusal;
import java.util.List;
import java.util.UUID;
import org.springframework.http.HttpStatus;
import org.springframework.http.MediaType;
import org.springframework.http.ResponseEntity;
import org.springframework.http.server.reactive.ServerHttpRequest;
import org.springframework.web.bind.annotation.PostMapping;
import org.springframework.web.bind.annotation.RequestBody;
import org.springframework.web.bind.annotation.RestController;

@RestController
record SignInEndpoints(Tokens tokens, ProcessSettings settings) {

    record Customer(String buyerId) {
        Customer {
            Inputs.buyerId(buyerId);
        }
    }

    @PostMapping("/api/admin/buyer-tokens")
    ResponseEntity<Tokens.Issued> signIn(@RequestBody Customer customer, ServerHttpRequest request) {
        Inputs.onlyParameters(request.getQueryParams().keySet(), List.of());
        return issue(customer.buyerId());
    }

    @PostMapping("/api/guests")
    ResponseEntity<Tokens.Issued> welcomeGuest() {
        if (!settings.sandbox()) {
            throw Refusal.NOT_FOUND.raise();
        }
        return issue("guest-" + UUID.randomUUID());
    }

    private ResponseEntity<Tokens.Issued> issue(String buyerId) {
        return ResponseEntity.status(HttpStatus.CREATED)
                .contentType(MediaType.APPLICATION_JSON)
                .body(tokens.issue(buyerId));
    }
}
