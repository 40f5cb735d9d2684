package dev.stockade.gateway.identity;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.nimbusds.jose.jwk.source.ImmutableSecret;
import dev.stockade.gateway.support.Settings;
import java.time.Duration;
import java.time.Instant;
import java.time.temporal.ChronoUnit;
import java.util.Map;
import java.util.Optional;
import javax.crypto.spec.SecretKeySpec;
import org.springframework.security.oauth2.jose.jws.MacAlgorithm;
import org.springframework.security.oauth2.jwt.JwsHeader;
import org.springframework.security.oauth2.jwt.JwtClaimNames;
import org.springframework.security.oauth2.jwt.JwtClaimsSet;
import org.springframework.security.oauth2.jwt.JwtEncoder;
import org.springframework.security.oauth2.jwt.JwtEncoderParameters;
import org.springframework.security.oauth2.jwt.JwtException;
import org.springframework.security.oauth2.jwt.JwtIssuerValidator;
import org.springframework.security.oauth2.jwt.MappedJwtClaimSetConverter;
import org.springframework.security.oauth2.jwt.NimbusJwtDecoder;
import org.springframework.security.oauth2.jwt.NimbusJwtEncoder;
import org.springframework.stereotype.Component;

/** The shop's own tokens for buyers, which are signed JWTs. */
@Component
public class Tokens {

    public record Issued(String buyerId, String token, Instant expiresAt) {}

    private static final String ISSUER = "stockade";
    private static final JwsHeader HEADER =
            JwsHeader.with(MacAlgorithm.HS256).type("JWT").build();
    private static final Duration LIFETIME = Duration.ofHours(24);

    private final JwtEncoder encoder;
    private final NimbusJwtDecoder decoder;

    Tokens(Settings settings) {
        var key = new SecretKeySpec(settings.tokenSecret().reveal().getBytes(UTF_8), "HmacSHA256");
        // Spring's builder would add a key id, which makes a token half as long again, so that fewer are remembered.
        this.encoder = new NimbusJwtEncoder(new ImmutableSecret<>(key));
        this.decoder = NimbusJwtDecoder.withSecretKey(key).build();
        // Spring would try the issuer as a URL, at the cost of an exception for every token.
        decoder.setClaimSetConverter(
                MappedJwtClaimSetConverter.withDefaults(Map.of(JwtClaimNames.ISS, issuer -> issuer)));
        // Expiry is checked on every use instead, remembered or not.
        decoder.setJwtValidator(new JwtIssuerValidator(ISSUER));
    }

    public Issued issue(String buyerId) {
        Instant expiresAt = Instant.now().plus(LIFETIME).truncatedTo(ChronoUnit.SECONDS);
        var claims = JwtClaimsSet.builder()
                .issuer(ISSUER)
                .subject(buyerId)
                .expiresAt(expiresAt)
                .build();
        return new Issued(
                buyerId,
                encoder.encode(JwtEncoderParameters.from(HEADER, claims)).getTokenValue(),
                expiresAt);
    }

    /** Empty unless this shop signed the token. It may have expired. */
    Optional<Caller.SignedInBuyer> check(String token) {
        try {
            var jwt = decoder.decode(token);
            return jwt.getSubject() == null || jwt.getExpiresAt() == null
                    ? Optional.empty()
                    : Optional.of(new Caller.SignedInBuyer(jwt.getSubject(), jwt.getExpiresAt()));
        } catch (JwtException invalid) {
            return Optional.empty();
        }
    }
}
