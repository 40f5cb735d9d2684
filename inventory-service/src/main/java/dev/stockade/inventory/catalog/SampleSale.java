package dev.stockade.inventory.catalog;

import dev.stockade.support.servlet.Actor;
import org.springframework.boot.ApplicationArguments;
import org.springframework.boot.ApplicationRunner;
import org.springframework.boot.autoconfigure.condition.ConditionalOnBooleanProperty;
import org.springframework.stereotype.Component;

/** Gives a sandbox something to buy. What exists already is left as it is. */
@Component
@ConditionalOnBooleanProperty("stockade.sandbox")
record SampleSale(Sales sales, ProductEditor editor) implements ApplicationRunner {

    private static final String ID = "winter-drop";

    @Override
    public void run(ApplicationArguments arguments) {
        sales.insert(
                ID,
                new SaleForm("The Winter Drop", null, null, 2, SaleForm.DEFAULT_MAX_UNPAID_ORDERS, 900, null, false));
        add("runner", "Trail Runner", 12_900, 100);
        add("parka", "Summit Parka", 24_900, 40);
        add("headphones", "Studio Headphones", 17_900, 25);
        add("watch", "Field Watch", 19_900, 10);
    }

    private void add(String thing, String name, int price, int total) {
        editor.create(
                thing + "-01",
                new ProductDetails(name, price, "/samples/" + thing + ".svg", ID),
                total,
                new Actor("system"));
    }
}
