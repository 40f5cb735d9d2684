package dev.stockade.inventory.feed;

import dev.stockade.inventory.catalog.Product;
import dev.stockade.inventory.catalog.Sales;
import dev.stockade.web.servlet.Read;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.springframework.jdbc.core.simple.JdbcClient;
import org.springframework.web.bind.annotation.PostMapping;
import org.springframework.web.bind.annotation.RequestBody;
import org.springframework.web.bind.annotation.RestController;

/**
 * Tells a gateway how the stock of its sales has changed. A reader's place is a database snapshot, because a time or a
 * sequence number would skip a transaction that started early and committed late.
 */
@RestController
class StockChanges {

    /** Products after the key {@code after} that changed unseen by the snapshot {@code since}; without one, all. */
    record Question(String sale, @Nullable String since, String after) {}

    record Level(String sku, int available, Product.State state) {}

    /** {@code snapshot} was taken before the levels were read. {@code products} counts all that are in the sale. */
    record Changes(String sale, String snapshot, int products, List<Level> levels, boolean more) {}

    private static final int LEVELS_PER_ANSWER = 10_000;
    private static final int FEWEST_LEVELS_PER_SALE = 100;

    private final Sales sales;
    private final JdbcClient jdbc;

    StockChanges(Sales sales, JdbcClient jdbc) {
        this.sales = sales;
        this.jdbc = jdbc;
    }

    /** Leaves out the sales that do not exist. */
    @Read
    @PostMapping("/internal/stock-changes")
    List<Changes> answer(@RequestBody List<Question> questions) {
        var known = sales.byKey(questions.stream().map(Question::sale).toList());
        String snapshot = jdbc.sql("select pg_current_snapshot()::text")
                .query(String.class)
                .single();
        int share = Math.max(FEWEST_LEVELS_PER_SALE, LEVELS_PER_ANSWER / Math.max(1, known.size()));
        return questions.stream()
                .filter(question -> known.containsKey(question.sale()))
                .map(question -> changes(question, snapshot, share))
                .toList();
    }

    private Changes changes(Question question, String snapshot, int most) {
        var levels = jdbc.sql("""
                select sku, total - held - sold, held from product
                where sale_key = ? and key > ? and pg_visible_in_snapshot(changed_xid, ?::pg_snapshot) is not true
                order by key limit ?
                """)
                .params(question.sale(), question.after())
                .param(question.since())
                .param(most)
                .query((row, n) ->
                        new Level(row.getString(1), row.getInt(2), Product.State.of(row.getInt(2), row.getInt(3))))
                .list();
        int products = jdbc.sql("select count(*) from product where sale_key = ?")
                .param(question.sale())
                .query(Integer.class)
                .single();
        return new Changes(question.sale(), snapshot, products, levels, levels.size() == most);
    }
}
