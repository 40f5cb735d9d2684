package dev.stockade.inventory.picture;

import dev.stockade.support.ErrorCode;
import dev.stockade.support.Loop;
import dev.stockade.support.servlet.Actor;
import dev.stockade.support.sql.ChangeLog;
import dev.stockade.support.sql.Sql;
import java.time.Duration;
import java.util.Map;
import java.util.Optional;
import org.springframework.context.annotation.Bean;
import org.springframework.jdbc.core.simple.JdbcClient;
import org.springframework.stereotype.Repository;
import org.springframework.transaction.support.TransactionTemplate;

/** Uploaded pictures. They are in PostgreSQL, so that one backup holds the whole shop. */
@Repository
record Pictures(JdbcClient jdbc, TransactionTemplate transaction, ChangeLog log) {
    private static final int MAX_PICTURES = 20_000;

    /** Time enough to finish a form that was left open, or to put back a picture that was taken out by mistake. */
    private static final Duration KEPT_UNUSED = Duration.ofDays(7);

    private static final String MARK_USED = """
            update picture set needed_at = now() where substr(name, 1, 32) in (
                select (regexp_matches(words, '/pictures/([0-9a-f]{32})', 'g'))[1] from (
                    select image_url from product
                    union all select concat(pictures, ' ', description) from listing
                    union all select concat(hero_url, ' ', description) from sale
                    union all select details::text from brand
                ) texts (words))
            """;

    @Bean
    Loop unusedPicturesLoop() {
        return Loop.every("unused-pictures", Duration.ofHours(1), this::removeUnused);
    }

    /** The name of the picture that was made from this upload, if there is one. It is then kept as if it were new. */
    Optional<String> renew(String digest) {
        return jdbc.sql("update picture set needed_at = now() where name in (?, ?) returning name")
                .params(digest + ".jpg", digest + ".png")
                .query(String.class)
                .optional();
    }

    String add(String digest, Sizes sizes, Actor actor) {
        String name = digest + "." + sizes.extension();
        if (jdbc.sql("select count(*) from picture").query(Long.class).single() >= MAX_PICTURES) {
            throw ErrorCode.TOO_LARGE.raise(
                    "A shop keeps at most %d pictures. One that nothing uses goes after %d days."
                            .formatted(MAX_PICTURES, KEPT_UNUSED.toDays()));
        }
        transaction.executeWithoutResult(status -> {
            if (jdbc.sql("insert into picture (name) values (?) on conflict do nothing")
                            .param(name)
                            .update()
                    == 1) {
                sizes.byPixels()
                        .forEach((pixels, bytes) -> jdbc.sql("insert into picture_size values (?, ?, ?)")
                                .params(name, pixels, bytes)
                                .update());
                log.record(actor, "picture.uploaded", name, Map.of());
            }
        });
        return name;
    }

    Optional<byte[]> find(String name, int pixels) {
        return jdbc.sql("select bytes from picture_size where picture = ? and pixels = ?")
                .params(name, pixels)
                .query((row, n) -> row.getBytes(1))
                .optional();
    }

    void removeUnused() {
        transaction.executeWithoutResult(status -> {
            boolean due = jdbc.sql(
                            "select exists (select from picture) and pg_try_advisory_xact_lock(hashtext('pictures'))")
                    .query(Boolean.class)
                    .single();
            if (due) {
                Sql.allowBulkWork(jdbc, Duration.ofMinutes(1));
                jdbc.sql(MARK_USED).update();
                jdbc.sql("delete from picture where needed_at < now() - ?::interval")
                        .param(KEPT_UNUSED.toString())
                        .update();
            }
        });
    }
}
