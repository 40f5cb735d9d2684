package dev.stockade.order.mail;

import static java.util.Objects.requireNonNull;

import dev.stockade.contracts.ShopProfile;
import dev.stockade.order.shop.Pace;
import dev.stockade.order.shop.Shop;
import dev.stockade.support.Loop;
import io.micrometer.core.instrument.MeterRegistry;
import java.time.Duration;
import java.util.LinkedHashMap;
import java.util.Optional;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import org.springframework.context.annotation.Bean;
import org.springframework.jdbc.core.simple.JdbcClient;
import org.springframework.stereotype.Component;

/** Sends the mail that waits, at the shop's rate, on a thread of its own and outside any transaction. */
@Component
public class MailSender {
    private static final Logger log = LoggerFactory.getLogger(MailSender.class);

    /** Few, so that a code does not wait long behind receipts that were taken just before it. */
    private static final int MOST_AT_ONCE = 10;

    /** If its instance dies, a mail is sent again after this. */
    private static final Duration LEASE = Duration.ofMinutes(2);

    private final @Nullable MailServer server;
    private final MailQueue queue;
    private final LetterWriter writer;
    private final Shop shop;
    private final Pace pace;

    MailSender(MailSettings settings, MailQueue queue, LetterWriter writer, Shop shop, JdbcClient jdbc) {
        if (settings.url() != null) {
            shop.requirePublicUrl("its mail");
        }
        this.server = settings.url() == null ? null : new MailServer(settings);
        this.queue = queue;
        this.writer = writer;
        this.shop = shop;
        this.pace = new Pace(jdbc, "mail pace", settings.perSecond());
    }

    @Bean
    Loop mailLoop() {
        return Loop.draining("mail", Duration.ofMillis(500), () -> server != null && sendSome(server));
    }

    @Bean
    Loop oldMailLoop() {
        return Loop.every("old-mail", Duration.ofMinutes(1), queue::forgetOld);
    }

    @Bean
    Loop mailLagGauge(MeterRegistry meters) {
        return Loop.gauge("stockade.mail.lag.seconds", "How long a mail has waited for the server", meters, queue::lag);
    }

    public boolean hasServer() {
        return server != null;
    }

    /** Why the server cannot be reached or signed in to, if it cannot. */
    public Optional<String> tryServer() {
        return requireNonNull(server).tryIt();
    }

    /** True while the server is taking mail. */
    private boolean sendSome(MailServer smtp) {
        var claimed = queue.claim(Math.min(MOST_AT_ONCE, pace.perSecond()), LEASE);
        var due = claimed.stream()
                .filter(entry -> entry.state() == MailQueue.State.WAITING)
                .toList();
        if (due.isEmpty()) {
            return !claimed.isEmpty();
        }
        var drafts = new LinkedHashMap<Mail, Draft>();
        try {
            ShopProfile brand = shop.profile();
            due.forEach(entry -> drafts.put(entry.mail(), writer.write(entry.mail(), brand)));
        } catch (RuntimeException failure) {
            due.forEach(entry -> queue.putBack(entry, "The shop's brand could not be read."));
            throw failure;
        }
        pace.await(due.size());
        var failures = smtp.send(drafts);
        queue.markSent(due.stream()
                .filter(entry -> !failures.containsKey(entry.mail()))
                .toList());
        boolean serverWorks = true;
        for (var entry : due) {
            var failure = failures.get(entry.mail());
            if (failure != null && failure.fault() == MailServer.Fault.OF_THE_SERVER) {
                queue.putBack(entry, failure.reason());
                serverWorks = false;
            } else if (failure != null) {
                // The server's reason may quote the address, so it goes to the console and not here.
                log.warn("The mail server did not take mail {}", entry.id());
                queue.markRefused(entry, failure.reason(), failure.fault() == MailServer.Fault.REFUSED);
            }
        }
        return serverWorks;
    }
}
