package dev.stockade.order.mail;

import java.time.Instant;
import org.jspecify.annotations.Nullable;

/** A letter for one recipient. No second one is queued under the same {@code key}, and none is sent after {@code usefulUntil}. */
public record Mail(
        String key,
        String buyerId,
        String recipient,
        @Nullable String language,
        Letter letter,
        @Nullable Instant usefulUntil) {}
