package dev.stockade.order.webhooks;

import com.fasterxml.jackson.annotation.JsonUnwrapped;
import dev.stockade.support.ErrorCode;
import dev.stockade.support.Page;
import dev.stockade.support.Paging;
import dev.stockade.support.servlet.Actor;
import dev.stockade.support.sql.ChangeLog;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.springframework.transaction.annotation.Transactional;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.PostMapping;
import org.springframework.web.bind.annotation.RequestBody;
import org.springframework.web.bind.annotation.RestController;

@RestController
class WebhookEndpoints {

    /** {@code waiting} includes the {@code failing}. */
    record ReceiverView(
            String id,
            String origin,
            long waiting,
            @JsonUnwrapped FailedDeliveries.Tally failures) {}

    /** With neither, every failed delivery is meant. */
    record Choice(@Nullable String receiver, @Nullable Long eventId) {}

    record Retried(int count) {}

    private final List<Receiver> configured;
    private final Receivers receivers;
    private final FailedDeliveries failures;
    private final ChangeLog log;

    WebhookEndpoints(WebhookSettings settings, Receivers receivers, FailedDeliveries failures, ChangeLog log) {
        this.configured = settings.receivers();
        this.receivers = receivers;
        this.failures = failures;
        this.log = log;
    }

    @GetMapping("/api/admin/webhooks")
    Page<ReceiverView> list(Paging paging) {
        var rest = configured.stream()
                .skip(paging.after(Integer::parseUnsignedInt)
                        .map(Integer::toUnsignedLong)
                        .orElse(0L))
                .toList();
        return paging.pageOf(rest, last -> Integer.toString(configured.indexOf(last) + 1))
                .map(each -> new ReceiverView(
                        each.id(), each.origin(), receivers.outboxOf(each.id()).size(), failures.tally(each.id())));
    }

    @GetMapping("/api/admin/webhooks/failures")
    Page<FailedDeliveries.Entry> listFailures(Paging paging) {
        return failures.list(idsOf(null), paging);
    }

    @PostMapping("/api/admin/webhooks/retries")
    @Transactional
    Retried retry(@RequestBody Choice choice, Actor actor) {
        int count = idsOf(choice.receiver()).stream()
                .mapToInt(id -> failures.sendAgain(id, choice.eventId()))
                .sum();
        if (count > 0) {
            log.record(actor, "webhooks.retried", "webhooks", Integer.toString(count));
        }
        return new Retried(count);
    }

    private List<String> idsOf(@Nullable String chosen) {
        var ids = configured.stream().map(Receiver::id).toList();
        if (chosen != null && !ids.contains(chosen)) {
            throw ErrorCode.NOT_FOUND.raise("There is no such receiver. Its address may have been changed.");
        }
        return chosen == null ? ids : List.of(chosen);
    }
}
