package dev.stockade.support;

import static java.nio.charset.StandardCharsets.UTF_8;

import java.util.Base64;
import java.util.List;
import java.util.Optional;
import java.util.function.Function;
import org.jspecify.annotations.Nullable;

/** Which page of a list the caller wants. A cursor is the sort key of the last row that the caller saw. */
public record Paging(@Nullable String cursor, int limit) {

    public static final int MAX_LIMIT = 500;
    private static final int DEFAULT_LIMIT = 50;

    public static Paging of(@Nullable String cursor, @Nullable String limit) {
        if (limit == null) {
            return new Paging(cursor, DEFAULT_LIMIT);
        }
        int asked = limit.matches("[0-9]{1,3}") ? Integer.parseInt(limit) : 0;
        return new Paging(cursor, (int) Inputs.within("limit", asked, 1, MAX_LIMIT));
    }

    /** The sort key to go on from, read by {@code parser}; empty for the first page. */
    public <K> Optional<K> after(Function<String, K> parser) {
        try {
            return Optional.ofNullable(cursor)
                    .filter(text -> !text.isEmpty())
                    .map(text -> new String(Base64.getUrlDecoder().decode(text), UTF_8))
                    .map(parser);
        } catch (IllegalArgumentException | IndexOutOfBoundsException | RefusedException notOurs) {
            throw Inputs.invalid("cursor must be the \"next\" of an earlier page of this list.");
        }
    }

    /** One more than the limit, which tells whether another page follows. */
    public int rowsToFetch() {
        return limit + 1;
    }

    public <T> Page<T> pageOf(List<T> fetched, Function<T, String> sortKey) {
        if (fetched.size() <= limit) {
            return new Page<>(fetched, null);
        }
        return new Page<>(fetched.subList(0, limit), cursorOf(sortKey.apply(fetched.get(limit - 1))));
    }

    public static String cursorOf(String sortKey) {
        return Base64.getUrlEncoder().withoutPadding().encodeToString(sortKey.getBytes(UTF_8));
    }
}
