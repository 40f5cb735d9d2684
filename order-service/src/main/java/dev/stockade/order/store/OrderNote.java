package dev.stockade.order.store;

import dev.stockade.contracts.Hold;
import java.util.Map;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.json.JsonMapper;

/** What a checkout says that inventory-service has no use for. It travels with the hold, so that no crash can lose it. */
public record OrderNote(@Nullable Map<String, String> metadata) {

    private static final OrderNote EMPTY = new OrderNote(null);

    static OrderNote of(Hold hold) {
        return hold.note() == null ? EMPTY : JsonMapper.shared().readValue(hold.note(), OrderNote.class);
    }

    public @Nullable String text() {
        return equals(EMPTY) ? null : JsonMapper.shared().writeValueAsString(this);
    }
}
