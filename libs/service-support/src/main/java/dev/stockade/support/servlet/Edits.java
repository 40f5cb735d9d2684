package dev.stockade.support.servlet;

import dev.stockade.support.ErrorCode;
import dev.stockade.support.Refusal;
import dev.stockade.support.RefusedException;
import dev.stockade.support.StrictJson;
import dev.stockade.support.sql.ChangeLog;
import java.util.Objects;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;
import org.springframework.http.ETag;
import org.springframework.http.HttpStatus;
import org.springframework.http.ResponseEntity;
import tools.jackson.core.JacksonException;
import tools.jackson.databind.JsonNode;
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

    /** For the log: the patch, and what each field that it names was before. */
    public ChangeLog.Change change(String action, String subject, ObjectNode patch, Object current) {
        JsonNode present = json.valueToTree(current);
        ObjectNode before = json.createObjectNode();
        patch.propertyNames().forEach(field -> before.set(field, present.get(field)));
        return new ChangeLog.Change(action, subject, patch, before);
    }

    /** The same for two whole forms, with the fields in which they differ. */
    public ChangeLog.Change difference(String action, String subject, Object current, Object wanted) {
        JsonNode present = json.valueToTree(current);
        JsonNode next = json.valueToTree(wanted);
        ObjectNode patch = json.createObjectNode();
        Stream.concat(next.propertyNames().stream(), present.propertyNames().stream())
                .filter(field -> !Objects.equals(present.get(field), next.get(field)))
                .forEach(field -> patch.set(field, next.get(field)));
        return change(action, subject, patch, current);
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
