package dev.stockade.system.faults.workload;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.stockade.system.Caller;
import dev.stockade.system.ShopClient;
import dev.stockade.system.faults.history.History;
import dev.stockade.system.faults.history.Request;
import dev.stockade.system.faults.workload.WebhookReceiver.Event;
import java.net.URLEncoder;
import java.time.Duration;
import java.util.HashSet;
import java.util.List;
import java.util.Set;
import java.util.concurrent.locks.ReentrantLock;
import org.awaitility.Awaitility;
import org.awaitility.core.ConditionTimeoutException;

/** Follows the order-event feed close to its head, where a late commit could be skipped, and takes webhooks. */
public final class Warehouse implements Workload {

    private static final Duration TIME_TO_DELIVER = Duration.ofSeconds(90);

    private final Caller operator;
    private final Recorder recorder;
    private final WebhookReceiver webhooks;
    private final ReentrantLock oneReader = new ReentrantLock();
    private final Set<Event> read = new HashSet<>();
    private String cursor = "";

    public Warehouse(ShopClient shop, Recorder recorder, WebhookReceiver webhooks) {
        this.operator = shop.operator().once(Recorder.TIMEOUT).http();
        this.recorder = recorder;
        this.webhooks = webhooks;
    }

    @Override
    public List<Visit> visits() {
        return List.of(new Visit(10, random -> {
            if (oneReader.tryLock()) {
                try {
                    readOn(1);
                } finally {
                    oneReader.unlock();
                }
            }
        }));
    }

    @Override
    public void finish(History soFar) {
        boolean more = true;
        while (more) {
            more = readOn(5);
        }
        try {
            Awaitility.await()
                    .atMost(TIME_TO_DELIVER)
                    .until(() -> webhooks.received().containsAll(read));
        } catch (ConditionTimeoutException undelivered) {
            System.out.println("Some webhooks did not come. The checker will name them.");
        }
        recorder.note(new Request.ReadWebhooks(), webhooks.received());
    }

    /** True when the page had events. */
    private boolean readOn(int attempts) {
        String query = cursor.isEmpty() ? "" : "&cursor=" + URLEncoder.encode(cursor, UTF_8);
        var page = recorder.send(
                new Request.ReadFeed(cursor),
                attempts,
                () -> operator.get("/api/admin/order-events?limit=500" + query));
        if (page.succeeded()) {
            cursor = page.body().get("next").asString();
            page.body().get("items").forEach(event -> read.add(Event.of(event)));
        }
        return !page.body().path("items").isEmpty();
    }
}
