package dev.stockade.inventory.catalog;

import static org.assertj.core.api.Assertions.assertThat;

import java.util.List;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class MarkdownTest {
    @Test
    void itKeepsLineBreaksAndPutsHeadingsUnderThePagesOwn() {
        assertThat(Markdown.toHtml("# Care\n\n**Wash** cold\nDry flat"))
                .isEqualTo("<h2>Care</h2>\n<p><strong>Wash</strong> cold<br />\nDry flat</p>\n");
    }

    @ParameterizedTest
    @ValueSource(strings = {"<script>alert(1)</script>", "a <img src=x onerror=alert(1)> b", "<!-- note -->"})
    void htmlIsShownAsText(String html) {
        assertThat(Markdown.toHtml(html)).doesNotContainPattern("<[^p/]");
        assertThat(Markdown.summaryOf(html)).isEqualTo(html);
    }

    @ParameterizedTest
    @ValueSource(
            strings = {
                "[a](javascript:alert(1))",
                "[a](JAVA&#83;CRIPT:alert(1))",
                "[a](data:text/html,x)",
                "<javascript:alert(1)>"
            })
    void aLinkRunsNoScript(String link) {
        assertThat(Markdown.toHtml(link)).contains("href=\"\"");
    }

    @Test
    void theLongestDescriptionsRenderWithinABound() {
        for (String text : List.of(
                ">".repeat(10_000),
                "- ".repeat(4_999) + "a",
                "*".repeat(4_999) + "a" + "*".repeat(4_999),
                "![".repeat(1_600) + "a" + "](b)".repeat(1_600),
                "[a]: /" + "x".repeat(4_000) + "\n\n" + "[a] ".repeat(1_400))) {
            assertThat(Markdown.toHtml(text)).hasSizeBetween(1, 101_000);
        }
    }
}
