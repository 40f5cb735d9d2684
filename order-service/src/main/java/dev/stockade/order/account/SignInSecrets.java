package dev.stockade.order.account;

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

    public String codeOf(UUID request) {
        return String.format(
                Locale.ROOT,
                "%06d",
                Long.remainderUnsigned(ByteBuffer.wrap(digest(request, "code")).getLong(), 1_000_000));
    }

    public String linkSecretOf(UUID request) {
        return HexFormat.of().formatHex(digest(request, "link"), 0, 16);
    }

    private byte[] digest(UUID request, String use) {
        return Digests.keyed(settings.internalToken().reveal(), "sign-in", use, request.toString());
    }
}
