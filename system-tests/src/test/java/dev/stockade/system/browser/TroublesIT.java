package dev.stockade.system.browser;

import static org.assertj.core.api.Assertions.assertThat;

import com.microsoft.playwright.Locator;
import dev.stockade.system.Buyer;
import java.util.Collections;
import java.util.List;
import java.util.Map;
import java.util.function.BooleanSupplier;
import java.util.function.Consumer;
import java.util.regex.Pattern;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.EnumSource;

/** Each page's main action against each trouble. Whatever happens, it is done once, and the page says so. */
class TroublesIT extends BrowserTest {

    enum Action {
        BUY_NOW,
        ADD_TO_CART,
        REMOVE_FROM_CART,
        ORDER_THE_CART,
        PAY,
        JOIN_THE_QUEUE,
        ORDER_IN_A_TURN,
        ADJUST_STOCK,
        SAVE_A_PRICE,
        SAVE_A_GRID,
        DELETE_A_PRODUCT,
        PAUSE,
        REFUND,
        GIVE_AN_ADDRESS,
        REFUND_PART,
        EXCHANGE
    }

    /**
     * @param done whether the shop has it, once and no more
     * @param shown on the page once it is done
     * @param meanwhile what someone else does while the page is open, after which it says {@code noticed}
     */
    private record Scene(
            Tab tab, Locator button, BooleanSupplier done, Consumer<Tab> shown, Runnable meanwhile, String noticed) {}

    private final Buyer buyer = shop.client().newBuyer();
    private final String sale = operator.newSale(Map.of());
    private final String sku = operator.newProduct(sale, 10);

    @ParameterizedTest
    @EnumSource
    void aSlowCall(Action action) {
        Scene scene = sceneOf(action);
        scene.tab().with(Network.SLOW);
        scene.button().click();

        scene.tab()
                .page()
                .locator(".spinner, .button[aria-disabled=true]")
                .first()
                .waitFor();
        assertThat(scene.done().getAsBoolean()).isFalse();
        assertDoneOnce(scene);
    }

    @ParameterizedTest
    @EnumSource
    void aLostAnswer(Action action) {
        assertDoneOnce(withALostAnswer(action));
    }

    @ParameterizedTest
    @EnumSource
    void anOutageWithAReload(Action action) {
        Scene scene = withALostAnswer(action);

        scene.tab().with(Network.DOWN).reload().sees("Loading").doesNotSee("Something went wrong");
        if (action == Action.BUY_NOW) {
            scene.tab().sees("This page keeps trying").sees("Still confirming your order");
        }

        assertDoneOnce(scene);
    }

    @ParameterizedTest
    @EnumSource
    void aDoubleTap(Action action) {
        Scene scene = sceneOf(action);
        scene.button().dblclick(new Locator.DblclickOptions().setDelay(60));
        assertDoneOnce(scene);
    }

    @ParameterizedTest
    @EnumSource
    void aChangeMadeBySomeoneElse(Action action) {
        Scene scene = sceneOf(action);
        scene.meanwhile().run();
        if (action == Action.SAVE_A_PRICE
                || action == Action.SAVE_A_GRID
                || action == Action.DELETE_A_PRODUCT
                || action == Action.REFUND
                || action == Action.REFUND_PART
                || action == Action.EXCHANGE) {
            scene.button().click();
        }
        scene.tab().sees(scene.noticed());
    }

    private Scene withALostAnswer(Action action) {
        Scene scene = sceneOf(action);
        scene.tab().with(Network.LOSING_ANSWERS);
        scene.button().click();
        scene.tab()
                .page()
                .getByText(Pattern.compile("Still (trying|confirming)"))
                .first()
                .waitFor();
        return scene;
    }

    private static void assertDoneOnce(Scene scene) {
        scene.shown().accept(scene.tab().with(Network.GOOD));
        scene.tab()
                .doesNotSee("Still trying")
                .doesNotSee("Still confirming")
                .doesNotSee("Updating")
                .doesNotSee("Someone changed");
        assertThat(scene.done().getAsBoolean()).isTrue();
    }

    private Scene sceneOf(Action action) {
        BooleanSupplier oneOrder = () -> operator.ordersOf(sku).size() == 1;
        Consumer<Tab> reserved = tab -> tab.isOn("reserved for you");
        return switch (action) {
            case BUY_NOW -> {
                Tab tab = signedInAs(buyer, "/products/" + sku);
                yield new Scene(
                        tab, tab.button("Buy now"), oneOrder, reserved, this::withdraw, "This product is not on sale");
            }
            case ADD_TO_CART -> {
                Tab tab = signedInAs(buyer, "/sales/" + sale);
                Runnable addAnother = () -> edit(operator.newProduct(sale, 1), Map.of("name", "Late arrival"));
                yield new Scene(
                        tab,
                        tab.button("Add to cart"),
                        () -> buyer.unitsInCart() == 1,
                        page -> page.sees("is in your cart."),
                        addAnother,
                        "Late arrival");
            }
            case REMOVE_FROM_CART -> {
                buyer.addToCart(sku, 1).expect(200);
                buyer.addToCart(operator.newProduct(sale, 10), 1).expect(200);
                Tab tab = signedInAs(buyer, "/cart");
                yield new Scene(
                        tab,
                        tab.button("Remove").first(),
                        () -> buyer.unitsInCart() == 1,
                        page -> page.sees("1 item"),
                        this::withdraw,
                        "No longer on sale");
            }
            case ORDER_THE_CART -> {
                buyer.addToCart(sku, 2).expect(200);
                Tab tab = signedInAs(buyer, "/cart");
                yield new Scene(
                        tab,
                        tab.button("Place order"),
                        oneOrder,
                        reserved,
                        () -> shop.client().newBuyer().buy(sku, 9).expect(201),
                        "Choose 1 or fewer");
            }
            case PAY -> {
                String order = idOf(buyer.buy(sku, 1));
                Tab tab = signedInAs(buyer, "/orders/" + order);
                Runnable payAndRefund = () -> {
                    buyer.pay(order).expect(200);
                    tab.isOn("Paid");
                    operator.refund(order, true).expect(200);
                };
                yield new Scene(
                        tab,
                        tab.button("Pay $19.99"),
                        () -> operator.stock(sku).sold() == 1,
                        page -> page.isOn("Paid"),
                        payAndRefund,
                        "Order refunded");
            }
            case JOIN_THE_QUEUE -> {
                addAWaitingRoom();
                Tab tab = signedInAs(buyer, "/products/" + sku);
                // After a reload the page is the product's again, which announces the turn.
                yield new Scene(
                        tab,
                        tab.button("Join the queue"),
                        () -> operator.stock(sku).held() == 1,
                        page -> page.sees("It’s your turn"),
                        this::close,
                        "Ended");
            }
            case ORDER_IN_A_TURN -> {
                addAWaitingRoom();
                Tab tab = signedInAs(buyer, "/products/" + sku)
                        .press("Join the queue")
                        .isOn("It’s your turn");
                yield new Scene(
                        tab,
                        tab.button("Place order"),
                        oneOrder,
                        reserved,
                        this::withdraw,
                        "This product has left the sale");
            }
            case ADJUST_STOCK -> {
                Tab tab = atConsole("#/products/" + sku).fill("Units", "5").fill("Reason", "Recount");
                yield new Scene(
                        tab,
                        tab.button("Adjust stock"),
                        () -> operator.stock(sku).available() == 15,
                        page -> page.sees("The total is now 15"),
                        () -> operator.adjust(sku, 7, "key").expect(200),
                        "+7");
            }
            case SAVE_A_PRICE -> {
                Tab tab = atConsole("#/products/" + sku + "/edit").fill("Price in USD", "25");
                BooleanSupplier saved = () -> operator.http()
                                .get("/api/admin/products/" + sku)
                                .expect(200)
                                .get("price")
                                .asInt()
                        == 2500;
                Consumer<Tab> shown = page -> page.page()
                        .locator(".page-head:has-text('$25.00'), input[value='25.00']")
                        .waitFor();
                yield new Scene(
                        tab,
                        tab.button("Save changes"),
                        saved,
                        shown,
                        () -> edit(sku, Map.of("price", 500)),
                        "Someone changed this");
            }
            case SAVE_A_GRID -> {
                String listing = operator.newListing(sale, 10, "9");
                Tab tab = atConsole("#/listings/" + listing + "/edit").fill("Total stock: 9", "15");
                yield new Scene(
                        tab,
                        tab.button("Save changes"),
                        () -> operator.stock(listing + "-9").available() == 15,
                        page -> page.page()
                                .locator(".figure dd:text-is('15'), input[value='15']")
                                .first()
                                .waitFor(),
                        () -> operator.adjust(listing + "-9", 7, "key").expect(200),
                        "Someone changed this");
            }
            case DELETE_A_PRODUCT -> {
                Tab tab = atConsole("#/products/" + sku).press("Delete");
                yield new Scene(
                        tab,
                        tab.page().locator("dialog .danger"),
                        () -> operator.http().get("/api/admin/products/" + sku).status() == 404,
                        page -> page.page()
                                .getByText(Pattern.compile("has been deleted|No product has that SKU"))
                                .waitFor(),
                        () -> buyer.buy(sku, 1).expect(201),
                        "so it cannot be deleted");
            }
            case PAUSE -> {
                Tab tab = atConsole("#/sales/" + sale);
                BooleanSupplier paused = () -> operator.http()
                        .get("/api/admin/sales/" + sale)
                        .expect(200)
                        .get("paused")
                        .asBoolean();
                yield new Scene(
                        tab,
                        tab.button("Pause"),
                        paused,
                        page -> page.isOn("Paused"),
                        this::addAWaitingRoom,
                        "Nobody has joined yet");
            }
            case GIVE_AN_ADDRESS -> {
                operator.shipToTheUsualPlaces();
                editSale(sale, Map.of("ships", true));
                String order = idOf(buyer.buy(sku, 1));
                Tab tab = signedInAs(buyer, "/orders/" + order)
                        .choose("Country or region", "NZ")
                        .fill("Full name", "Ann")
                        .fill("Street address", "1 Quay")
                        .fill("Town or city", "Nelson")
                        .fill("Postcode", "7010")
                        .fill("E-mail address", "ann@example.com");
                yield new Scene(
                        tab,
                        tab.button("Use this address"),
                        () -> operator.eventsOf(order).size() == 2,
                        page -> page.sees("Pay $19.99").sees("Nelson 7010"),
                        () -> buyer.cancel(order).expect(200),
                        "Order cancelled");
            }
            case REFUND_PART -> {
                String order = idOf(buyer.buy(sku, 1));
                buyer.pay(order).expect(200);
                Tab tab = atConsole("#/orders/" + order + "/refund")
                        .fill("Amount in USD", "5")
                        .fill("Reason", "Late");
                yield new Scene(
                        tab,
                        tab.button("Refund"),
                        () -> operator.order(order).get("refunded").asInt() == 500,
                        TroublesIT::seesAnAmendment,
                        () -> operator.refundPart(order, 500, List.of(), "key").expect(200),
                        "Someone changed this");
            }
            case EXCHANGE -> {
                String listing = operator.newListing(sale, 10, "9", "10");
                String order = idOf(buyer.buy(listing + "-9", 2));
                buyer.pay(order).expect(200);
                Tab tab = atConsole("#/orders/" + order + "/exchange")
                        .choose("Put on", listing + "-10")
                        .choose("The units that come back", "yes");
                yield new Scene(
                        tab,
                        tab.button("Exchange"),
                        () -> operator.stock(listing + "-10").sold() == 1,
                        TroublesIT::seesAnAmendment,
                        () -> operator.exchange(order, listing + "-9", listing + "-10", "key")
                                .expect(200),
                        "Someone changed this");
            }
            case REFUND -> {
                String order = idOf(buyer.buy(sku, 1));
                buyer.pay(order).expect(200);
                Tab tab = atConsole("#/orders/" + order).press("Refund");
                tab.field("Put the units back on sale").check();
                yield new Scene(
                        tab,
                        tab.page().locator("dialog .danger"),
                        () -> operator.stock(sku).available() == 10,
                        page -> page.isOn("Refunded").sees("went back on sale"),
                        () -> operator.refund(order, true).expect(200),
                        "Its units went back on sale. Nothing more was done. Do not return the money a second time");
            }
        };
    }

    private static void seesAnAmendment(Tab tab) {
        tab.page()
                .getByText(Pattern.compile("Part refunded|Exchanged|has been made"))
                .first()
                .waitFor();
    }

    private void withdraw() {
        edit(sku, Collections.singletonMap("sale", null));
    }

    private void close() {
        editSale(sale, Map.of("closesAt", "2020-01-01T00:00:00Z"));
    }

    private void addAWaitingRoom() {
        editSale(sale, Map.of("waitingRoom", Map.of("turnSeconds", 600)));
    }
}
