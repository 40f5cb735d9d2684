package dev.stockade.order.inventory;

import dev.stockade.web.Trace;
import org.springframework.http.HttpStatus;
import org.springframework.http.MediaType;
import org.springframework.http.ResponseEntity;
import org.springframework.stereotype.Component;
import tools.jackson.databind.json.JsonMapper;

/**
 * Turns an outcome into its answer. A refusal is a value, not an exception, since after the sell-out nearly every answer
 * is one. The JSON is made first so that its length is known: an answer in chunks costs each hop a second write.
 */
@Component
public class Answers {

    private final JsonMapper json;

    Answers(JsonMapper json) {
        this.json = json;
    }

    public ResponseEntity<byte[]> to(Outcome outcome, HttpStatus whenAccepted) {
        if (outcome instanceof Outcome.Accepted accepted) {
            return ResponseEntity.status(whenAccepted)
                    .contentType(MediaType.APPLICATION_JSON)
                    .body(json.writeValueAsBytes(accepted.reservation().toOrder()));
        }
        var problem = ((Outcome.Refused) outcome).refusal().toResponse(Trace.current());
        return new ResponseEntity<>(
                json.writeValueAsBytes(problem.getBody()), problem.getHeaders(), problem.getStatusCode());
    }
}
