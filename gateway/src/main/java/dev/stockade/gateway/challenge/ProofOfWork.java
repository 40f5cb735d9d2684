package dev.stockade.gateway.challenge;

import dev.stockade.gateway.support.Settings;
import dev.stockade.support.Digests;
import dev.stockade.support.ErrorCode;
import dev.stockade.support.Inputs;
import dev.stockade.support.Refusal;
import java.time.Duration;
import java.util.HexFormat;
import org.altcha.altcha.Altcha;
import org.springframework.stereotype.Component;

/**
 * ALTCHA's proof of work. Its library keeps no record of used challenges, so each is signed under a key of its own purpose: a
 * solution can be sent twice, and buys only the same pass again.
 */
@Component
record ProofOfWork(Settings settings) {

    /** Find the number up to {@code maxnumber} that, written after {@code salt}, has the digest {@code challenge}. */
    record Challenge(String algorithm, String challenge, long maxnumber, String salt, String signature) {}

    /** A solver tries half of them on average. */
    private static final long NUMBERS = 200_000;

    private static final Duration TIME_TO_SOLVE = Duration.ofMinutes(30);

    private static final Refusal WRONG = ErrorCode.CHALLENGE_NEEDED.because(
            "The solution is wrong, older than 30 minutes, or of a challenge for someone else. Ask for a new challenge.");

    Challenge create(String... purpose) {
        try {
            var made = Altcha.createChallenge(new Altcha.ChallengeOptions()
                    .setHmacKey(keyFor(purpose))
                    .setMaxNumber(NUMBERS)
                    .setSecureRandomNumber(true)
                    .setExpiresInSeconds(TIME_TO_SOLVE.toSeconds()));
            return new Challenge(made.algorithm, made.challenge, made.maxnumber, made.salt, made.signature);
        } catch (Exception e) {
            throw new IllegalStateException("Every JDK has SHA-256", e);
        }
    }

    void requireSolved(String solution, String... purpose) {
        boolean solved;
        try {
            solved = Altcha.verifySolution(solution, keyFor(purpose), true);
        } catch (Exception unreadable) {
            throw Inputs.invalid(
                    "solution must be ALTCHA's payload: Base64 of JSON with algorithm, challenge, number, salt and signature.");
        }
        if (!solved) {
            throw WRONG.raise();
        }
    }

    private String keyFor(String... purpose) {
        return HexFormat.of()
                .formatHex(Digests.keyed(settings.tokenSecret().reveal(), "challenge", Digests.hex(purpose)));
    }
}
