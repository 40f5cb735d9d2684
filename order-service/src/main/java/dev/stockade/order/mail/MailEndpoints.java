package dev.stockade.order.mail;

import dev.stockade.contracts.ShopProfile;
import dev.stockade.order.shop.Shop;
import dev.stockade.support.Inputs;
import dev.stockade.support.Page;
import dev.stockade.support.Paging;
import dev.stockade.support.ProcessSettings;
import dev.stockade.support.Refusal;
import dev.stockade.support.servlet.Actor;
import dev.stockade.support.sql.ChangeLog;
import java.time.Instant;
import org.jspecify.annotations.Nullable;
import org.springframework.transaction.annotation.Transactional;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.PostMapping;
import org.springframework.web.bind.annotation.RequestParam;
import org.springframework.web.bind.annotation.RestController;

@RestController
class MailEndpoints {
    record Shown(String to, String subject, String text, String html, Instant at) {}

    record Retried(int count) {}

    private final MailQueue queue;
    private final LetterWriter writer;
    private final Shop shop;
    private final ProcessSettings settings;
    private final ChangeLog log;

    MailEndpoints(MailQueue queue, LetterWriter writer, Shop shop, ProcessSettings settings, ChangeLog log) {
        this.queue = queue;
        this.writer = writer;
        this.shop = shop;
        this.settings = settings;
        this.log = log;
    }

    /** With its codes, which is why only a sandbox shows it. */
    @GetMapping("/api/admin/mail")
    Page<Shown> read(@RequestParam(required = false) @Nullable String to, Paging paging) {
        if (!settings.sandbox()) {
            throw Refusal.NOT_FOUND.raise();
        }
        ShopProfile brand = shop.profile();
        return queue.list(null, recipient(to), paging).map(entry -> {
            Draft draft = writer.write(entry.mail(), brand);
            return new Shown(entry.to(), draft.subject(), draft.text(), draft.html(), entry.at());
        });
    }

    @GetMapping("/api/admin/outgoing-mail")
    Page<MailQueue.Entry> list(
            @RequestParam(required = false) @Nullable String state,
            @RequestParam(required = false) @Nullable String to,
            Paging paging) {
        var only = state == null || state.isEmpty() ? null : Inputs.oneOf("state", state, MailQueue.State.values());
        return queue.list(only, recipient(to), paging);
    }

    @PostMapping("/api/admin/outgoing-mail/retries")
    @Transactional
    Retried retry(Actor actor) {
        var retried = new Retried(queue.retryRefused());
        if (retried.count() > 0) {
            log.record(actor, "mail.retried", "mail", Integer.toString(retried.count()));
        }
        return retried;
    }

    private static @Nullable String recipient(@Nullable String parameter) {
        return parameter == null || parameter.isEmpty()
                ? null
                : Inputs.text("to", parameter, 254).strip();
    }
}
