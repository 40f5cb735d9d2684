package dev.stockade.support;

import com.fasterxml.jackson.annotation.JsonInclude;
import java.util.Collection;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import org.springframework.boot.autoconfigure.AutoConfiguration;
import org.springframework.boot.jackson.autoconfigure.JsonMapperBuilderCustomizer;
import org.springframework.context.annotation.Bean;
import org.springframework.core.NestedExceptionUtils;
import tools.jackson.core.JacksonException;
import tools.jackson.core.StreamReadFeature;
import tools.jackson.core.exc.InputCoercionException;
import tools.jackson.databind.DeserializationFeature;
import tools.jackson.databind.MapperFeature;
import tools.jackson.databind.cfg.CoercionAction;
import tools.jackson.databind.cfg.CoercionInputShape;
import tools.jackson.databind.exc.MismatchedInputException;
import tools.jackson.databind.exc.UnrecognizedPropertyException;
import tools.jackson.databind.json.JsonMapper;
import tools.jackson.databind.type.LogicalType;

/** JSON is read as written or refused: by default Jackson takes 1.9 and "1" for 1, and skips a misspelt field. */
@AutoConfiguration
public class StrictJson {

    private static final int MAX_ECHOED_LENGTH = 80;

    @Bean
    JsonMapperBuilderCustomizer strictJsonCustomizer() {
        return StrictJson::configure;
    }

    public static JsonMapper.Builder configure(JsonMapper.Builder builder) {
        return builder.enable(DeserializationFeature.FAIL_ON_UNKNOWN_PROPERTIES)
                .enable(DeserializationFeature.FAIL_ON_TRAILING_TOKENS)
                .enable(StreamReadFeature.STRICT_DUPLICATE_DETECTION)
                .disable(DeserializationFeature.ACCEPT_FLOAT_AS_INT)
                .disable(MapperFeature.ALLOW_COERCION_OF_SCALARS)
                .withCoercionConfigDefaults(any -> any.setAcceptBlankAsEmpty(false)
                        .setCoercion(CoercionInputShape.EmptyString, CoercionAction.Fail))
                .withCoercionConfig(
                        LogicalType.Textual,
                        text -> text.setCoercion(CoercionInputShape.Integer, CoercionAction.Fail)
                                .setCoercion(CoercionInputShape.Float, CoercionAction.Fail)
                                .setCoercion(CoercionInputShape.Boolean, CoercionAction.Fail))
                .changeDefaultPropertyInclusion(all -> all.withValueInclusion(JsonInclude.Include.NON_NULL));
    }

    /** Says what is wrong with a body in the API's words, where Jackson's would name Java classes. */
    public static Refusal explain(JacksonException failure) {
        if (NestedExceptionUtils.getMostSpecificCause(failure) instanceof RefusedException refused) {
            return refused.refusal();
        }
        String field = fieldOf(failure);
        String detail;
        if (failure instanceof UnrecognizedPropertyException) {
            detail = field + " is not a field of this request.";
        } else if (failure instanceof InputCoercionException || failure.getCause() instanceof InputCoercionException) {
            detail = field + " is out of range.";
        } else if (failure instanceof MismatchedInputException mismatch) {
            detail = field + " must be " + describe(mismatch.getTargetType()) + ".";
        } else {
            detail = "The body is not well-formed JSON with each field given once.";
        }
        return ErrorCode.INVALID_REQUEST.because(detail);
    }

    private static String fieldOf(JacksonException failure) {
        var path = new StringBuilder();
        for (var step : failure.getPath()) {
            if (step.getPropertyName() == null) {
                path.append('[').append(step.getIndex()).append(']');
            } else {
                path.append(path.isEmpty() ? "" : ".").append(step.getPropertyName());
            }
        }
        return path.isEmpty()
                ? "The body"
                : path.codePoints()
                        .limit(MAX_ECHOED_LENGTH)
                        .mapToObj(c -> Character.getType(c) == Character.SURROGATE ? "?" : Character.toString(c))
                        .collect(Collectors.joining());
    }

    private static String describe(@Nullable Class<?> type) {
        if (type == Integer.class || type == Long.class) {
            return "a whole number";
        }
        if (type == Boolean.class) {
            return "true or false";
        }
        if (type == String.class) {
            return "a string";
        }
        return type != null && Collection.class.isAssignableFrom(type) ? "a list" : "one JSON object";
    }
}
