package dev.stockade.order.batch;

import static java.util.Objects.requireNonNull;

import dev.stockade.contracts.BatchedCall;
import dev.stockade.order.store.Outcome;
import dev.stockade.support.ErrorCode;
import dev.stockade.support.Inputs;
import dev.stockade.support.RefusedException;
import dev.stockade.support.Trace;
import dev.stockade.support.batch.Batcher;
import dev.stockade.support.servlet.Deadline;
import dev.stockade.support.servlet.Problems;
import java.nio.ByteBuffer;
import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.Future;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;
import org.slf4j.Logger;
import org.slf4j.LoggerFactory;
import org.springframework.http.ResponseEntity;
import org.springframework.stereotype.Component;
import tools.jackson.core.JacksonException;
import tools.jackson.databind.json.JsonMapper;

/**
 * Serves each request of a gateway's batch under its own trace and deadline. One that would slow the others, make the
 * answer large or need an explanation is handed back, to come again on its ordinary route.
 */
@Component
public record BatchedCalls(JsonMapper json) {
    /** Of an order in a batch, which makes the answer to a whole batch about 5 MiB at the most. */
    public static final int MAX_ORDER_BYTES = 8 * Inputs.MAX_LINE_BYTES;

    private static final Logger log = LoggerFactory.getLogger("dev.stockade.calls");

    /**
     * One answer for each request, in their order.
     *
     * @param enqueue adds a request to {@code batcher}; or gives null, or throws INVALID_REQUEST, to hand it back
     * @param respond makes the answer
     */
    public List<BatchedCall.Answer> serve(
            List<BatchedCall> calls,
            Batcher<?, Outcome> batcher,
            Function<BatchedCall, @Nullable Future<Outcome>> enqueue,
            Function<Outcome, ResponseEntity<byte[]>> respond) {
        Trace batchTrace = Trace.inHand();
        try {
            var outcomes = batcher.together(
                    () -> calls.stream().map(call -> start(call, enqueue)).toList());
            var answers = new ArrayList<BatchedCall.Answer>(calls.size());
            for (int i = 0; i < calls.size(); i++) {
                BatchedCall call = calls.get(i);
                Trace.enter(call.trace());
                answers.add(outcomes.get(i)
                        .map(outcome -> answerOf(respond.apply(await(call, outcome))))
                        .orElse(BatchedCall.Answer.SEND_ALONE));
            }
            return answers;
        } finally {
            Trace.enter(batchTrace);
        }
    }

    public <F> F formOf(BatchedCall call, Class<F> type) {
        return Inputs.required("The body", json.readValue(call.body().array(), type));
    }

    private static Optional<Future<Outcome>> start(
            BatchedCall call, Function<BatchedCall, @Nullable Future<Outcome>> enqueue) {
        Trace.enter(call.trace());
        try {
            return Optional.ofNullable(enqueue.apply(call));
        } catch (JacksonException malformed) {
            return Optional.empty();
        } catch (RefusedException refused) {
            return refused.refusal().code() == ErrorCode.INVALID_REQUEST
                    ? Optional.empty()
                    : Optional.of(CompletableFuture.failedFuture(refused));
        }
    }

    private static Outcome await(BatchedCall call, Future<Outcome> outcome) {
        try {
            return new Deadline(call.deadline()).await(outcome);
        } catch (RuntimeException failure) {
            return new Outcome.Refused(Problems.refusalFor(failure));
        }
    }

    private static BatchedCall.Answer answerOf(ResponseEntity<byte[]> response) {
        int status = response.getStatusCode().value();
        log.debug("In a gateway's batch: {}", status);
        return new BatchedCall.Answer(status, ByteBuffer.wrap(requireNonNull(response.getBody())));
    }
}
