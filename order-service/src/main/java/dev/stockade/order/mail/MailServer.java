package dev.stockade.order.mail;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNull;
import static java.util.Objects.requireNonNullElse;

import dev.stockade.support.Digests;
import dev.stockade.support.Inputs;
import dev.stockade.support.Urls;
import jakarta.mail.MessagingException;
import jakarta.mail.internet.InternetAddress;
import jakarta.mail.internet.MimeMessage;
import java.io.UnsupportedEncodingException;
import java.net.URI;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.Map;
import java.util.Optional;
import org.eclipse.angus.mail.smtp.SMTPAddressFailedException;
import org.eclipse.angus.mail.smtp.SMTPSendFailedException;
import org.springframework.core.NestedExceptionUtils;
import org.springframework.mail.MailException;
import org.springframework.mail.MailSendException;
import org.springframework.mail.javamail.JavaMailSenderImpl;
import org.springframework.mail.javamail.MimeMessageHelper;
import org.springframework.web.util.UriUtils;

/** The shop's SMTP server. */
final class MailServer {
    enum Fault {
        /** The server is away, or refuses the shop itself. */
        OF_THE_SERVER,
        PUT_OFF,
        REFUSED
    }

    record Failure(Fault fault, String reason) {}

    private static final String TIMEOUT_MILLIS = "10000";

    private final JavaMailSenderImpl smtp = new JavaMailSenderImpl();
    private final InternetAddress sender;

    /** Over smtp://, TLS is used if the server offers it, and is required before a password leaves this machine. */
    MailServer(MailSettings settings) {
        URI server = settings.server();
        String protocol = server.getScheme();
        boolean hasPassword = server.getRawUserInfo() != null;
        sender = settings.sender();
        smtp.setProtocol(protocol);
        smtp.setHost(server.getHost());
        smtp.setPort(server.getPort() > 0 ? server.getPort() : protocol.equals("smtps") ? 465 : 587);
        if (hasPassword) {
            String[] parts = server.getRawUserInfo().split(":", 2);
            smtp.setUsername(UriUtils.decode(parts[0], UTF_8));
            smtp.setPassword(parts.length > 1 ? UriUtils.decode(parts[1], UTF_8) : "");
        }
        boolean upgrades = protocol.equals("smtp") && !Urls.isLoopback(server.getHost());
        Map.of(
                        "auth",
                        hasPassword,
                        "starttls.enable",
                        upgrades,
                        "starttls.required",
                        upgrades && hasPassword,
                        "ssl.checkserveridentity",
                        true,
                        "connectiontimeout",
                        TIMEOUT_MILLIS,
                        "timeout",
                        TIMEOUT_MILLIS,
                        "writetimeout",
                        TIMEOUT_MILLIS)
                .forEach((name, value) ->
                        smtp.getJavaMailProperties().setProperty("mail." + protocol + "." + name, value.toString()));
        // Or each message looks this host's own name up, for its id.
        smtp.getJavaMailProperties().setProperty("mail.from", sender.getAddress());
    }

    /** Over one connection. Returns those that were not sent. */
    Map<Mail, Failure> send(Map<Mail, Draft> drafts) {
        var mails = new LinkedHashMap<MimeMessage, Mail>();
        drafts.forEach((mail, draft) -> mails.put(compose(mail, draft), mail));
        var failures = new HashMap<Mail, Failure>();
        try {
            smtp.send(mails.keySet().toArray(MimeMessage[]::new));
        } catch (MailSendException some) {
            some.getFailedMessages()
                    .forEach((message, cause) -> failures.put(requireNonNull(mails.get(message)), failureOf(cause)));
        } catch (MailException all) {
            drafts.keySet().forEach(mail -> failures.put(mail, failureOf(all)));
        }
        return failures;
    }

    /** Why the server cannot be reached or signed in to, if it cannot. */
    Optional<String> tryIt() {
        try {
            smtp.testConnection();
            return Optional.empty();
        } catch (MessagingException failure) {
            return Optional.of(failureOf(failure).reason());
        }
    }

    private MimeMessage compose(Mail mail, Draft draft) {
        try {
            MimeMessage message = smtp.createMimeMessage();
            var parts = new MimeMessageHelper(message, MimeMessageHelper.MULTIPART_MODE_MIXED, UTF_8.name());
            parts.setFrom(
                    sender.getAddress(),
                    requireNonNullElse(sender.getPersonal(), draft.shop().name()));
            parts.setTo(mail.recipient());
            parts.setSubject(draft.subject());
            parts.setText(draft.text(), draft.html());
            // The same if a crash has it sent twice, which most mailboxes then show once.
            message.setHeader(
                    "Message-ID",
                    "<" + Digests.hex(mail.key()) + sender.getAddress().replaceFirst(".*@", "@") + ">");
            message.setHeader("Auto-Submitted", "auto-generated");
            return message;
        } catch (MessagingException | UnsupportedEncodingException e) {
            throw new IllegalStateException("The address and the texts were checked", e);
        }
    }

    private static Failure failureOf(Exception failure) {
        Throwable cause = NestedExceptionUtils.getMostSpecificCause(failure);
        String reason = Inputs.shortened(
                String.valueOf(cause.getMessage()).replaceAll("\\p{Cc}+", " ").strip(), Inputs.MAX_NAME_LENGTH);
        int code = 0;
        if (cause instanceof SMTPAddressFailedException recipient) {
            code = recipient.getReturnCode();
        } else if (cause instanceof SMTPSendFailedException sending
                && !sending.getCommand().startsWith("MAIL FROM")) {
            code = sending.getReturnCode();
        }
        // 421 is the server closing down, and 530 its asking for a password.
        if (code < 400 || code == 421 || code == 530) {
            return new Failure(Fault.OF_THE_SERVER, reason);
        }
        return new Failure(code < 500 ? Fault.PUT_OFF : Fault.REFUSED, reason);
    }
}
