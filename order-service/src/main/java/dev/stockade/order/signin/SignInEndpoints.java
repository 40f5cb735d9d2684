package dev.stockade.order.signin;

import dev.stockade.contracts.SignIn;
import dev.stockade.order.mail.MailQueue;
import dev.stockade.support.ErrorCode;
import dev.stockade.support.Loop;
import dev.stockade.support.servlet.Read;
import java.time.Duration;
import org.springframework.context.annotation.Bean;
import org.springframework.web.bind.annotation.PostMapping;
import org.springframework.web.bind.annotation.RequestBody;
import org.springframework.web.bind.annotation.RestController;

/** What a gateway calls to sign someone in by e-mail. Anyone can cause these, so they take their connections where reads do. */
@RestController
record SignInEndpoints(SignInRequests requests, MailQueue mail, SignInRules rules) {
    @Bean
    Loop oldSignInsLoop() {
        return Loop.every("old-sign-ins", Duration.ofMinutes(1), requests::forgetOld);
    }

    @Read
    @PostMapping("/internal/sign-in-requests")
    SignIn.Requested request(@RequestBody SignIn.Request request) {
        if (!mail.isOn()) {
            return new SignIn.Requested(
                    null, ErrorCode.NOT_FOUND.because("This shop has no mail server, and so no sign-in by e-mail."));
        }
        if (!request.hasPass() && rules.read().challenge()) {
            return new SignIn.Requested(
                    null,
                    ErrorCode.CHALLENGE_NEEDED.because(
                            "Solve a challenge from /api/sign-in/challenges for this address, and send its pass as Stockade-Pass."));
        }
        return requests.open(request);
    }

    @Read
    @PostMapping("/internal/sign-in-proofs")
    SignIn.Account prove(@RequestBody SignIn.Proof proof) {
        return requests.prove(proof).orElse(new SignIn.Account(null, null));
    }
}
