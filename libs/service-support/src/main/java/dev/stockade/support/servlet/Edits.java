package dev.stockade.support.servlet;

import dev.stockade.support.ErrorCode;
import dev.stockade.support.Refusal;
import dev.stockade.support.RefusedException;
import dev.stockade.support.StrictJson;
import org.jspecify.annotations.Nullable;
import org.springframework.http.ETag;
import org.springframework.http.HttpStatus;
import org.springframework.http.ResponseEntity;
import tools.jackson.core.JacksonException;
import tools.jackson.databind.json.JsonMapper;
import tools.jackson.databind.node.ObjectNode;

/** What PUT, PATCH and If-Match mean, for all that staff can edit. */
public record Edits(JsonMapper json) {
    public static final Refusal CONFLICT = ErrorCode.EDIT_CONFLICT.because(
            "Someone has edited this since you read it. Read it again, then repeat your change.");

    /** The present values with the patch laid over it, checked by the same rules as a new form. */
    public <F> F merge(Object current, ObjectNode patch, Class<F> type) {
        ObjectNode merged = json.valueToTree(current);
        try {
            return json.treeToValue(merged.setAll(patch), type);
        } catch (JacksonException e) {
            throw StrictJson.explain(e).raise();
        }
    }

    /** Not for an edit that changes nothing, which may be the repeat of one whose answer was lost. */
    public static void requireMatch(@Nullable String ifMatch, long editVersion) {
        var current = ETag.create(Long.toString(editVersion));
        if (ifMatch != null
                && ETag.parse(ifMatch).stream().noneMatch(t -> t.isWildcard() || t.compare(current, true))) {
            throw CONFLICT.raise();
        }
    }

    public static RefusedException alreadyExists(String what) {
        return ErrorCode.ALREADY_EXISTS.raise(what + " exists with other values. Change it with PATCH.");
    }

    public static <T> ResponseEntity<T> answer(HttpStatus status, long editVersion, T body) {
        return ResponseEntity.status(status).eTag(Long.toString(editVersion)).body(body);
    }
}
