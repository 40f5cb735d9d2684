package dev.stockade.order.account;

import dev.stockade.contracts.SignIn;
import dev.stockade.support.Digests;
import dev.stockade.support.ProcessSettings;
import java.nio.ByteBuffer;
import java.time.Duration;
import java.util.HexFormat;
import java.util.Locale;
import java.util.UUID;
import org.springframework.stereotype.Component;

/** A request's code and link. Both are keyed digests of its id, so no table and no backup holds either. */
@Component
public record SignInSecrets(ProcessSettings settings) {
    public static final Duration CODE_LIFE = Duration.ofMinutes(10);

    /** As long as a request counts against its mailbox, so that a buyer who is refused a new one has a link that works. */
    public static final Duration LINK_LIFE = Duration.ofHours(1);

    /** The bounds on requests allow a stranger 50 guesses an hour, which over months would be too many for a console behind six digits. */
    public String codeOf(UUID request, SignIn.Audience audience) {
        String digits = String.format(
                Locale.ROOT, "%020d", ByteBuffer.wrap(digest(request, "code")).getLong() >>> 1);
        return digits.substring(digits.length() - (audience == SignIn.Audience.STAFF ? 10 : 6));
    }

    public String linkSecretOf(UUID request) {
        return HexFormat.of().formatHex(digest(request, "link"), 0, 16);
    }

    private byte[] digest(UUID request, String use) {
        return Digests.keyed(settings.internalToken().reveal(), "sign-in", use, request.toString());
    }
}
