package dev.stockade.inventory.imports;

import static java.util.Objects.requireNonNullElseGet;

import dev.stockade.inventory.catalog.ListingForm;
import dev.stockade.inventory.catalog.Listings;
import dev.stockade.support.servlet.Actor;
import dev.stockade.support.sql.ChangeLog;
import dev.stockade.support.sql.Sql;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Objects;
import org.springframework.dao.OptimisticLockingFailureException;
import org.springframework.jdbc.core.simple.JdbcClient;
import org.springframework.stereotype.Component;

/** The part of an import's transaction that is about listings. */
@Component
record ListingWriter(Listings listings, ChangeLog log, JdbcClient jdbc) {
    private static final int LISTINGS_PER_STATEMENT = 200;

    /** Comes before any product is locked. Loses its race if a listing is not as it was when the file was compared. */
    void write(Plan plan, long logEntry, Actor actor) {
        for (var keys : Plan.chunksOf(List.copyOf(plan.listingVersions().keySet()), Plan.ROWS_PER_STATEMENT)) {
            var versions = listings.lockVersions(keys);
            requireUnchanged(keys.stream()
                    .allMatch(key -> Objects.equals(
                            versions.get(key), plan.listingVersions().get(key))));
        }
        for (var chunk : Plan.chunksOf(plan.listings(), LISTINGS_PER_STATEMENT)) {
            var created = new HashMap<String, ListingForm>();
            var changed = new HashMap<String, ListingForm>();
            var logged = new ArrayList<ChangeLog.Change>();
            for (var change : chunk) {
                (change.replaced() == null ? created : changed).put(change.id(), change.form());
                logged.add(ListingDifference.logged(requireNonNullElseGet(
                        change.replaced(), () -> new ListingDifference(0, change.id(), change.form(), null).change())));
            }
            requireUnchanged(listings.insert(created) == created.size());
            listings.update(changed);
            log.recordParts(actor, logged, logEntry);
        }
    }

    /** Comes last, for the products that someone else added to a listing, or changed, since the comparison. */
    void requireFit(Plan plan) {
        // Left to the commit, two products with the same options would pass for a fault of the shop's.
        jdbc.sql("set constraints all immediate").update();
        for (var keys : Plan.chunksOf(List.copyOf(plan.listingVersions().keySet()), Plan.ROWS_PER_STATEMENT)) {
            requireUnchanged(!jdbc.sql("""
                    select exists (
                        select from product p join listing l on l.key = p.listing_key
                        where l.key = any(:keys::text[]) and p.listing_key = any(:keys::text[]) group by l.key
                        having count(*) > :most or bool_or(jsonb_array_length(l.options) <> (select count(*) from jsonb_each(p.options))
                            or not l.options @> (select coalesce(jsonb_agg(jsonb_build_object('name', key, 'values', jsonb_build_array(value))), '[]')
                                                 from jsonb_each(p.options))))
                    """)
                    .param("keys", Sql.array(keys))
                    .param("most", ListingForm.MAX_VARIANTS)
                    .query(Boolean.class)
                    .single());
        }
    }

    private static void requireUnchanged(boolean unchanged) {
        if (!unchanged) {
            throw new OptimisticLockingFailureException("A listing changed since the comparison");
        }
    }
}
