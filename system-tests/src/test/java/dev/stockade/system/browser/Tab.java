package dev.stockade.system.browser;

import static com.microsoft.playwright.assertions.PlaywrightAssertions.assertThat;

import com.microsoft.playwright.Locator;
import com.microsoft.playwright.Page;
import com.microsoft.playwright.options.AriaRole;
import com.microsoft.playwright.options.FilePayload;
import java.util.stream.Stream;

/** A page, used as a person uses it: by the words on it. */
record Tab(Page page) {

    /** Opens an address and waits until its page is drawn. */
    Tab go(String address) {
        // A change of fragment alone would leave the last page in view for a moment.
        page.navigate("about:blank");
        page.navigate(address);
        assertThat(page.locator("h1")).isVisible();
        return this;
    }

    Tab with(Network network) {
        page.evaluate("network => localStorage.setItem('test.network', network)", network.name());
        return this;
    }

    Tab reload() {
        page.reload();
        return this;
    }

    Tab back() {
        page.goBack();
        return this;
    }

    /** Waits for it to go, if it is there. */
    Tab doesNotSee(String text) {
        assertThat(page.locator("body")).not().containsText(text);
        return this;
    }

    Locator button(String name) {
        return page.getByRole(AriaRole.BUTTON, named(name));
    }

    Tab press(String button) {
        button(button).click();
        return this;
    }

    Tab confirm(String button) {
        page.getByRole(AriaRole.DIALOG)
                .getByText(button, new Locator.GetByTextOptions().setExact(true))
                .click();
        return this;
    }

    Tab follow(String link) {
        page.getByRole(AriaRole.LINK, new Page.GetByRoleOptions().setName(link))
                .first()
                .click();
        return this;
    }

    Locator field(String label) {
        return page.locator("input, select, textarea")
                .and(page.getByLabel(label, new Page.GetByLabelOptions().setExact(true)));
    }

    Tab fill(String label, String text) {
        field(label).fill(text);
        return this;
    }

    Tab choose(String label, String value) {
        field(label).selectOption(value);
        return this;
    }

    /** One of a listing's values, whose label goes on to tell its stock. */
    Locator value(String value) {
        return page.locator(".value")
                .filter(new Locator.FilterOptions()
                        .setHas(page.getByText(value, new Page.GetByTextOptions().setExact(true))));
    }

    Tab pick(String value) {
        value(value).click();
        return this;
    }

    Tab upload(String label, byte[]... jpegs) {
        field(label + ": choose files")
                .setInputFiles(Stream.of(jpegs)
                        .map(jpeg -> new FilePayload("photo.jpg", "image/jpeg", jpeg))
                        .toArray(FilePayload[]::new));
        return this;
    }

    /** Follows a link that opens another tab. */
    Tab open(String link) {
        return new Tab(page.waitForPopup(() -> follow(link)));
    }

    Tab sees(String text) {
        assertThat(page.getByText(text)
                        .filter(new Locator.FilterOptions().setVisible(true))
                        .first())
                .isVisible();
        return this;
    }

    Tab isOn(String heading) {
        assertThat(page.locator("h1")).containsText(heading);
        return this;
    }

    /** One of the console's large numbers. */
    Tab seesFigure(String label, String value) {
        assertThat(page.locator(".figure:has(dt:text-is('%s')) dd".formatted(label)))
                .hasText(value);
        return this;
    }

    private static Page.GetByRoleOptions named(String name) {
        return new Page.GetByRoleOptions().setName(name).setExact(true);
    }
}
