package dev.stockade.system;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.icegreen.greenmail.util.GreenMail;
import com.icegreen.greenmail.util.ServerSetup;
import dev.stockade.launcher.process.Ports;
import jakarta.mail.MessagingException;
import jakarta.mail.Multipart;
import jakarta.mail.Part;
import jakarta.mail.internet.MimeMessage;
import java.io.IOException;
import java.net.URLEncoder;
import java.time.Duration;
import java.util.List;
import java.util.Optional;
import java.util.UUID;
import java.util.stream.Stream;
import org.awaitility.Awaitility;

/** A real SMTP server on loopback, which wants a password, and what it has received. */
public final class Postbox implements AutoCloseable {
    public record Letter(String from, String to, String subject, String text, String html) {
        public String code() {
            return text.replaceFirst("(?s).*?\\b(\\d{6})\\b.*", "$1");
        }

        public String link() {
            return text.replaceFirst("(?s).*?(https?://\\S+).*", "$1");
        }
    }

    private static final String PASSWORD = "p@ss:w/rd " + UUID.randomUUID();

    private final int port = Ports.free();
    private GreenMail server;

    public Postbox() {
        start();
    }

    public RunningShop.Builder serve(RunningShop.Builder shop) {
        return shop.environment("STOCKADE_MAIL_URL", urlAt("smtp", Ports.LOOPBACK + ":" + port))
                .environment("STOCKADE_MAIL_FROM", "orders@shop.example");
    }

    public int port() {
        return port;
    }

    public String urlAt(String scheme, String server) {
        return "%s://shop:%s@%s"
                .formatted(scheme, URLEncoder.encode(PASSWORD, UTF_8).replace("+", "%20"), server);
    }

    /** It starts with no mail. */
    public void start() {
        server = new GreenMail(new ServerSetup(port, Ports.LOOPBACK, ServerSetup.PROTOCOL_SMTP));
        server.start();
        server.setUser("shop@shop.example", "shop", PASSWORD);
    }

    public List<Letter> lettersTo(String address) {
        return Stream.of(server.getReceivedMessages())
                .map(Postbox::read)
                .filter(letter -> letter.to().equalsIgnoreCase(address))
                .toList();
    }

    /** Waits for one with this in its subject, and gives the latest. */
    public Letter awaitLetter(String address, String subject) {
        return Awaitility.await("mail about " + subject)
                .atMost(Duration.ofMinutes(1))
                .until(
                        () -> lettersTo(address).stream()
                                .filter(letter -> letter.subject().contains(subject))
                                .reduce((first, second) -> second),
                        Optional::isPresent)
                .orElseThrow();
    }

    private static Letter read(MimeMessage message) {
        try {
            return new Letter(
                    message.getFrom()[0].toString(),
                    message.getAllRecipients()[0].toString(),
                    message.getSubject(),
                    part(message, "text/plain"),
                    part(message, "text/html"));
        } catch (MessagingException | IOException e) {
            throw new IllegalStateException(e);
        }
    }

    private static String part(Part part, String type) throws MessagingException, IOException {
        var text = new StringBuilder(part.isMimeType(type) ? part.getContent().toString() : "");
        if (part.getContent() instanceof Multipart parts) {
            for (int i = 0; i < parts.getCount(); i++) {
                text.append(part(parts.getBodyPart(i), type));
            }
        }
        return text.toString();
    }

    @Override
    public void close() {
        server.stop();
    }
}
