package dev.stockade.inventory.catalog;

import static java.util.Objects.requireNonNullElse;

import dev.stockade.contracts.ListedProduct;
import dev.stockade.contracts.SaleStock;
import dev.stockade.contracts.StockChanges;
import dev.stockade.contracts.StockChanges.Level;
import dev.stockade.contracts.StockChanges.Question;
import dev.stockade.support.Inputs;
import dev.stockade.support.servlet.Read;
import dev.stockade.support.sql.ChangeCursor;
import dev.stockade.support.sql.ChangedRows;
import java.util.List;
import org.springframework.jdbc.core.simple.JdbcClient;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.PostMapping;
import org.springframework.web.bind.annotation.RequestBody;
import org.springframework.web.bind.annotation.RequestParam;
import org.springframework.web.bind.annotation.RestController;

/** Tells the other processes of a sale's stock: what it is, and how it has changed. */
@RestController
record SaleStockEndpoints(Sales sales, ShopCurrency currency, JdbcClient jdbc) {

    private static final int LEVELS_PER_ANSWER = 10_000;
    private static final int FEWEST_LEVELS_PER_SALE = 100;

    /** Empty if there is no such sale. */
    @Read
    @GetMapping("/internal/sale-stock")
    List<SaleStock> read(@RequestParam String sale) {
        return jdbc.sql("""
                        select (select sum(total - held - sold) from product where sale_key = sale.key), taken.*
                        from sale, lateral (select sum(held), sum(sold) from sale_product where sale_key = sale.key) taken
                        where key = ?
                        """)
                .param(Inputs.keyOf(sale))
                .query((row, n) -> new SaleStock(row.getLong(1), row.getLong(2), row.getLong(3), currency.code()))
                .list();
    }

    /** Leaves out the sales that do not exist, or are archived. */
    @Read
    @PostMapping("/internal/stock-changes")
    List<StockChanges> answer(@RequestBody List<Question> questions) {
        var known = sales.byKey(questions.stream().map(Question::sale).toList());

        int share = Math.max(FEWEST_LEVELS_PER_SALE, LEVELS_PER_ANSWER / Math.max(1, known.size()));
        return questions.stream()
                .filter(question -> known.containsKey(question.sale())
                        && known.get(question.sale()).isShown())
                .map(question -> changes(question, share))
                .toList();
    }

    private StockChanges changes(Question question, int most) {
        String levels = "select sku, total - held - sold, held, key, changed_xid from product where sale_key = ?";
        var changed = new ChangedRows(jdbc, levels, List.of(question.sale()), "key")
                .after(
                        requireNonNullElse(question.cursor(), ChangeCursor.START),
                        most,
                        (row, n) -> new Level(
                                row.getString(1), row.getInt(2), ListedProduct.State.of(row.getInt(2), row.getInt(3))));
        int products = jdbc.sql("select count(*) from product where sale_key = ?")
                .param(question.sale())
                .query(Integer.class)
                .single();
        return new StockChanges(question.sale(), changed.next(), products, changed.rows(), changed.more());
    }
}
