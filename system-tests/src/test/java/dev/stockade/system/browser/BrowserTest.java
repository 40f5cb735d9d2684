package dev.stockade.system.browser;

import static org.assertj.core.api.Assertions.assertThat;

import com.deque.html.axecore.playwright.AxeBuilder;
import com.microsoft.playwright.Browser;
import com.microsoft.playwright.Browser.NewContextOptions;
import com.microsoft.playwright.BrowserContext;
import com.microsoft.playwright.Page;
import com.microsoft.playwright.assertions.PlaywrightAssertions;
import dev.stockade.system.Answer;
import dev.stockade.system.Buyer;
import dev.stockade.system.Operator;
import dev.stockade.system.RunningShop;
import java.nio.file.Path;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import org.junit.jupiter.api.AfterEach;
import org.junit.jupiter.api.extension.AfterTestExecutionCallback;
import org.junit.jupiter.api.extension.RegisterExtension;

/** Gives a test browsers on the shared shop, and fails it if a script throws or the page's policy blocks anything. */
abstract class BrowserTest {
    private static final int PATIENCE_MS = 30_000;
    private static final List<Integer> WIDTHS = List.of(360, 1280);

    final RunningShop shop;
    final Operator operator;

    private final List<BrowserContext> browsers = new ArrayList<>();
    private final List<String> flaws = new ArrayList<>();
    private final List<String> faults = new ArrayList<>();

    @RegisterExtension
    final AfterTestExecutionCallback photographFailure = test -> {
        if (test.getExecutionException().isPresent()) {
            int number = 0;
            for (Page page :
                    browsers.stream().flatMap(each -> each.pages().stream()).toList()) {
                photograph(page, "failed-" + test.getRequiredTestMethod().getName() + "-" + ++number);
            }
        }
    };

    BrowserTest() {
        this(RunningShop.shared());
    }

    BrowserTest(RunningShop shop) {
        this.shop = shop;
        this.operator = shop.client().operator();
    }

    Browser engine() {
        return Browsers.chromium();
    }

    /** A browser that has never been here. */
    Tab newBrowser() {
        return newBrowser(new NewContextOptions().setLocale("en-US"));
    }

    Tab newBrowser(NewContextOptions options) {
        PlaywrightAssertions.setDefaultAssertionTimeout(PATIENCE_MS);
        BrowserContext browser = engine().newContext(options.setBaseURL(shop.url()));
        browser.addInitScript(Network.script("network.js"));
        browser.setDefaultTimeout(PATIENCE_MS);
        browser.onWebError(error -> faults.add(error.error()));
        browser.onConsoleMessage(message -> {
            if (message.text().matches("(?s).*Content.Security.Policy.*")) {
                faults.add(message.text());
            }
        });
        browsers.add(browser);
        return new Tab(browser.newPage());
    }

    static Tab anotherTab(Tab first) {
        return new Tab(first.page().context().newPage());
    }

    Tab atProduct(String sku) {
        return newBrowser().go("/#/products/" + sku);
    }

    Tab atConsole(String fragment) {
        return signIn(newBrowser().go("/admin" + fragment));
    }

    Tab signIn(Tab tab) {
        return tab.fill("Operator token", shop.operatorToken()).press("Sign in").sees("Sign out");
    }

    void edit(String sku, Map<String, ?> changes) {
        operator.http().patch("/api/admin/products/" + sku, changes).expect(200);
    }

    void editSale(String sale, Map<String, ?> changes) {
        operator.editSale(sale, changes);
    }

    Tab signedInAs(Buyer buyer, String page) {
        return newBrowser()
                .go("/#token=%s&next=%s".formatted(buyer.token(), page))
                .press("Yes, sign in")
                .sees("Signed in as");
    }

    static String idOf(Answer placed) {
        return placed.expect(201).get("id").asString();
    }

    /** At each width the page must show markup as text, pass axe and fit the screen. */
    void inspect(String name, Tab shown) {
        Page page = shown.page();
        var size = page.viewportSize();
        PlaywrightAssertions.assertThat(page.locator("#injected")).hasCount(0);
        for (int width : WIDTHS) {
            page.setViewportSize(width, 800);
            String where = name + "-" + width;
            photograph(page, where);
            if ((int) page.evaluate("document.documentElement.scrollWidth") > width) {
                flaws.add(where + " scrolls sideways");
            }
            for (var rule : new AxeBuilder(page).analyze().getViolations()) {
                flaws.add("%s: %s, at %s"
                        .formatted(where, rule.getHelp(), rule.getNodes().get(0).getHtml()));
            }
        }
        page.setViewportSize(size.width, size.height);
    }

    static void photograph(Page page, String name) {
        page.screenshot(new Page.ScreenshotOptions()
                .setFullPage(true)
                .setPath(Path.of("target", "screenshots", name + ".png")));
    }

    @AfterEach
    void closeBrowsers() {
        browsers.forEach(BrowserContext::close);
        assertThat(faults).as("script errors and policy violations").isEmpty();
        assertThat(flaws).isEmpty();
    }
}
