package dev.stockade.system.faults.workload;

import dev.stockade.system.Caller;
import dev.stockade.system.ShopClient;
import dev.stockade.system.faults.history.Request;
import java.time.Duration;
import java.util.List;
import java.util.concurrent.Semaphore;
import java.util.random.RandomGenerator;
import org.awaitility.Awaitility;

/** An operator who interrupts a waiting room in each way in turn, for less or more than a turn, and then takes it back. */
final class QueueEdits {

    private static final List<Request.Edit.Kind> KINDS = List.of(Request.Edit.Kind.values());
    private static final int ATTEMPTS = 100;
    private static final Duration REST = Duration.ofSeconds(6);

    private final Caller patient;
    private final Caller operator;
    private final Recorder recorder;
    private final String sale;
    private final String sku;
    private final Semaphore oneAtATime = new Semaphore(1);
    private int edits;

    QueueEdits(ShopClient shop, Recorder recorder, String sale, String sku) {
        this.patient = shop.operator().http();
        this.operator = shop.operator().once(Recorder.TIMEOUT).http();
        this.recorder = recorder;
        this.sale = sale;
        this.sku = sku;
    }

    void editAndUndo(RandomGenerator random) {
        if (oneAtATime.tryAcquire()) {
            try {
                var kind = KINDS.get(edits++ % KINDS.size());
                send(new Request.Edit(edits, kind, false));
                Threads.sleep(Duration.ofMillis(random.nextInt(500, 1500 * Queueing.TURN_SECONDS)));
                send(new Request.Edit(edits, kind, true));
                Threads.sleep(REST);
            } finally {
                oneAtATime.release();
            }
        }
    }

    /** With If-Match, so that an attempt which a frozen process takes up late cannot overwrite a later edit. */
    private void send(Request.Edit edit) {
        String path = edit.kind() == Request.Edit.Kind.WITHDRAW_PRODUCT
                ? "/api/admin/products/" + sku
                : "/api/admin/sales/" + sale;
        String change = switch (edit.kind()) {
            case PAUSE -> "'paused':" + !edit.undo();
            case LOWER_LIMIT_TO_ONE -> "'limitPerBuyer':" + (edit.undo() ? 2 : 1);
            case POSTPONE -> "'opensAt':" + (edit.undo() ? null : "'2999-01-01T00:00:00Z'");
            case CLOSE -> "'closesAt':" + (edit.undo() ? null : "'2001-01-01T00:00:00Z'");
            case WITHDRAW_PRODUCT -> "'sale':" + (edit.undo() ? "'" + sale + "'" : null);
        };
        String tag = Awaitility.await()
                .atMost(Duration.ofMinutes(3))
                .until(() -> patient.get(path), answer -> answer.status() == 200)
                .header("ETag");
        recorder.send(
                edit,
                ATTEMPTS,
                () -> operator.withHeader("If-Match", tag).patch(path, "{" + change.replace('\'', '"') + "}"));
    }
}
