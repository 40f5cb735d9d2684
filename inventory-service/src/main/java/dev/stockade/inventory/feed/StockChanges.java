package dev.stockade.inventory.feed;

import static java.util.Objects.requireNonNullElse;

import dev.stockade.contracts.ListedProduct;
import dev.stockade.inventory.catalog.Sales;
import dev.stockade.support.servlet.Read;
import dev.stockade.support.sql.ChangeCursor;
import java.util.List;
import org.jspecify.annotations.Nullable;
import org.springframework.jdbc.core.simple.JdbcClient;
import org.springframework.web.bind.annotation.PostMapping;
import org.springframework.web.bind.annotation.RequestBody;
import org.springframework.web.bind.annotation.RestController;

/** Tells a gateway how the stock of its sales has changed. */
@RestController
class StockChanges {

    /** Without a cursor it asks for every product. */
    record Question(String sale, @Nullable ChangeCursor cursor) {}

    record Level(String sku, int available, ListedProduct.State state) {}

    /** {@code products} counts all that are in the sale. */
    record Changes(String sale, ChangeCursor next, int products, List<Level> levels, boolean more) {}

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

        int share = Math.max(FEWEST_LEVELS_PER_SALE, LEVELS_PER_ANSWER / Math.max(1, known.size()));
        return questions.stream()
                .filter(question -> known.containsKey(question.sale()))
                .map(question -> changes(question, share))
                .toList();
    }

    private Changes changes(Question question, int most) {
        var changed = requireNonNullElse(question.cursor(), ChangeCursor.START)
                .read(
                        jdbc,
                        "select sku, total - held - sold, held, key, changed_xid from product where sale_key = ?",
                        List.of(question.sale()),
                        "key",
                        most,
                        (row, n) -> new Level(
                                row.getString(1), row.getInt(2), ListedProduct.State.of(row.getInt(2), row.getInt(3))));
        int products = jdbc.sql("select count(*) from product where sale_key = ?")
                .param(question.sale())
                .query(Integer.class)
                .single();
        return new Changes(question.sale(), changed.next(), products, changed.rows(), changed.more());
    }
}
