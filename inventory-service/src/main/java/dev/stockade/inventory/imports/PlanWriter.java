package dev.stockade.inventory.imports;

import static java.util.Objects.requireNonNull;

import dev.stockade.inventory.catalog.Product;
import dev.stockade.inventory.catalog.Products;
import dev.stockade.inventory.catalog.ProductsMoved;
import dev.stockade.inventory.stock.Movement;
import dev.stockade.inventory.stock.Movements;
import dev.stockade.inventory.stock.Transactions;
import dev.stockade.support.ErrorCode;
import dev.stockade.support.csv.Mistakes;
import dev.stockade.support.servlet.Actor;
import dev.stockade.support.sql.ChangeLog;
import dev.stockade.support.sql.Sql;
import java.util.ArrayList;
import java.util.EnumMap;
import java.util.List;
import java.util.Map;
import java.util.function.BiConsumer;
import org.springframework.context.ApplicationEventPublisher;
import org.springframework.dao.DataAccessException;
import org.springframework.dao.DataIntegrityViolationException;
import org.springframework.dao.OptimisticLockingFailureException;
import org.springframework.jdbc.core.simple.JdbcClient;
import org.springframework.stereotype.Component;
import org.springframework.transaction.PlatformTransactionManager;
import org.springframework.transaction.TransactionDefinition;
import org.springframework.transaction.support.TransactionTemplate;

/** Carries out a plan in one transaction, so that an import is all there or not at all. */
@Component
class PlanWriter {

    private static final int MAX_LOCK_ATTEMPTS = 3;

    private final Products products;
    private final ListingWriter listings;
    private final Movements movements;
    private final ChangeLog log;
    private final ApplicationEventPublisher publisher;
    private final JdbcClient jdbc;
    private final TransactionTemplate transaction;
    private final TransactionTemplate savepoint;

    PlanWriter(
            Products products,
            ListingWriter listings,
            Movements movements,
            ChangeLog log,
            ApplicationEventPublisher publisher,
            JdbcClient jdbc,
            PlatformTransactionManager transactions) {
        this.products = products;
        this.listings = listings;
        this.movements = movements;
        this.log = log;
        this.publisher = publisher;
        this.jdbc = jdbc;
        this.transaction = new TransactionTemplate(transactions);
        this.savepoint = new TransactionTemplate(transactions);
        savepoint.setPropagationBehavior(TransactionDefinition.PROPAGATION_NESTED);
    }

    /** If it was {@code previewed}, no value that it changes may have changed since the comparison. */
    void write(Plan plan, boolean previewed, Actor actor) {
        BiConsumer<Row, Product> check = previewed ? plan::requireUnchanged : (row, product) -> {};
        if (plan.changesNothing()) {
            return;
        }
        // Sorted beforehand: a session that idles for two seconds in a transaction is ended.
        var chunks = new EnumMap<Stage, List<List<Row>>>(Stage.class);
        for (Stage stage : Stage.values()) {
            chunks.put(stage, Plan.chunksOf(plan.rows(stage), Plan.ROWS_PER_STATEMENT));
        }
        try {
            transaction.executeWithoutResult(status -> {
                begin();
                long entry = log.record(
                        actor, new ChangeLog.Change("products.imported", "import", plan.tally(false, null), null));
                listings.write(plan, entry, actor);
                chunks.forEach((stage, rows) ->
                        rows.forEach(chunk -> log.recordParts(actor, write(stage, chunk, check, actor), entry)));
                listings.requireFit(plan);
            });
        } catch (DataIntegrityViolationException | OptimisticLockingFailureException changedMeanwhile) {
            if (previewed) {
                throw Plan.OUTDATED.raise();
            }
            throw ErrorCode.BUSY.raise(
                    "Someone changed what the file names meanwhile. Nothing was imported: send it again.");
        }
    }

    private void begin() {
        if (!jdbc.sql("select pg_try_advisory_xact_lock(hashtext('import'))")
                .query(Boolean.class)
                .single()) {
            throw ImportEndpoint.ANOTHER_IMPORT.raise();
        }
        // The table may grow a thousandfold in here, and a plan made for its first rows would be kept for the rest.
        jdbc.sql("set local plan_cache_mode = force_custom_plan; set local enable_nestloop = off")
                .update();
        jdbc.sql("set local idle_in_transaction_session_timeout = '2s'").update();
    }

    private List<ChangeLog.Change> write(Stage stage, List<Row> rows, BiConsumer<Row, Product> check, Actor actor) {
        if (stage == Stage.NEW) {
            create(rows, actor);
            return rows.stream().map(row -> row.logged(null)).toList();
        }
        var keys = rows.stream().map(Row::key).toList();
        var locked = stage == Stage.BEING_BOUGHT ? lockOutOfOrder(keys) : products.lockForBulkWork(keys);
        if (locked.size() < keys.size()) {
            throw new OptimisticLockingFailureException("A product was deleted since the comparison");
        }
        update(rows, locked, check, actor);
        var moved = rows.stream()
                .filter(row -> row.saleKey() != null
                        && !row.saleKey()
                                .equals(requireNonNull(locked.get(row.key())).saleKey()))
                .map(Row::key)
                .toList();
        if (!moved.isEmpty()) {
            publisher.publishEvent(new ProductsMoved(moved));
        }
        return rows.stream().map(row -> row.logged(locked.get(row.key()))).toList();
    }

    /**
     * A checkout may hold one of these while it waits for a row of an earlier stage. PostgreSQL then fails one of the
     * two: the checkout tries again by itself, and the import keeps its work by going back to a savepoint.
     */
    private Map<String, Product> lockOutOfOrder(List<String> keys) {
        for (int attempt = 1; ; attempt++) {
            try {
                return requireNonNull(savepoint.execute(status -> products.lockForBulkWork(keys)));
            } catch (DataAccessException failure) {
                if (attempt == MAX_LOCK_ATTEMPTS || !Transactions.isDeadlock(failure)) {
                    throw failure;
                }
            }
        }
    }

    private void create(List<Row> rows, Actor actor) {
        withDetails(rows, """
                insert into product (key, name, price, sale_key, image_url, listing_key, options, sku)
                select * from unnest(:keys::text[], :names::text[], :prices::int[], :sales::text[], :images::text[],
                                     :listings::text[], :options::jsonb[], :skus::text[])
                """).param("skus", Sql.column(rows, Row::sku)).update();
        movements.apply(
                rows.stream()
                        .map(row -> Movement.created(row.key(), requireNonNull(row.total())))
                        .toList(),
                actor);
    }

    /** Buyers went on since the comparison, so totals are checked again now that they stand still. */
    private void update(List<Row> rows, Map<String, Product> locked, BiConsumer<Row, Product> check, Actor actor) {
        var mistakes = new Mistakes();
        var adjustments = new ArrayList<Movement>();
        for (Row row : rows) {
            Product product = requireNonNull(locked.get(row.key()));
            check.accept(row, product);
            Difference.requireRoom(row, product, mistakes);
            if (row.total() != null && row.total() != product.total()) {
                adjustments.add(
                        Movement.adjusted(product.key(), row.total() - product.total(), "Import, row " + row.number()));
            }
        }
        mistakes.requireNone();
        withDetails(rows, """
                update product p
                set name = coalesce(r.name, p.name), price = coalesce(r.price, p.price),
                    sale_key = coalesce(r.sale_key, p.sale_key), image_url = coalesce(r.image_url, p.image_url),
                    listing_key = coalesce(r.listing_key, p.listing_key), options = coalesce(r.options, p.options),
                    edit_version = edit_version + 1, changed_xid = pg_current_xact_id()
                from unnest(:keys::text[], :names::text[], :prices::int[], :sales::text[], :images::text[],
                            :listings::text[], :options::jsonb[]) as r (key, name, price, sale_key, image_url, listing_key, options)
                where p.key = r.key and p.key = any(:keys::text[])
                """).update();
        if (!adjustments.isEmpty()) {
            movements.apply(adjustments, actor);
        }
    }

    private JdbcClient.StatementSpec withDetails(List<Row> rows, String sql) {
        return jdbc.sql(sql)
                .param("keys", Sql.column(rows, Row::key))
                .param("names", Sql.column(rows, Row::name))
                .param("prices", Sql.column(rows, Row::price))
                .param("sales", Sql.column(rows, Row::saleKey))
                .param("images", Sql.column(rows, Row::imageUrl))
                .param("listings", Sql.column(rows, Row::listingKey))
                .param("options", Sql.column(rows, row -> Products.jsonOf(row.options())));
    }
}
