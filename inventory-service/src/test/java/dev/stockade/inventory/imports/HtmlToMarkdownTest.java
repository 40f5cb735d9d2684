package dev.stockade.inventory.imports;

import static org.assertj.core.api.Assertions.assertThat;

import dev.stockade.inventory.catalog.Markdown;
import java.util.ArrayList;
import java.util.List;
import net.jqwik.api.Arbitraries;
import net.jqwik.api.Arbitrary;
import net.jqwik.api.ForAll;
import net.jqwik.api.Property;
import net.jqwik.api.Provide;
import org.jsoup.Jsoup;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class HtmlToMarkdownTest {
    private final List<String> skipped = new ArrayList<>();

    @ParameterizedTest
    @CsvSource(delimiter = '~', textBlock = """
            <h4>Fit</h4><p>Runs <b>small. </b>Size <i>up</i></p>          ~ ## Fit¶¶Runs **small**. Size *up*
            <ul> <li> <strong>Wool</strong> – warm</li><li></li><li>Cork<ol><li>a</li></ol></li></ul> ~ - **Wool** – warm¶- Cork¶  1. a
            <table><tr><th>EU</th><th>US</th></tr><tr><td><p>42</p></td><td>9</td></tr></table> ~ **EU | US**¶¶42 | 9
            a<br>b<br><br>c<br>                                             ~ a¶b¶¶c
            <a href="https://example.com/a">Guide</a> <a href="/x">Here</a> ~ [Guide](https://example.com/a) Here
            <b>注意：</b>偏小<script>alert(1)</script><style>p{}</style>    ~ **注意**：偏小
            <img src="//example.com/a b.png" alt="Sole">                    ~ ![Sole](https://example.com/a%20b.png)
            """)
    void itKeepsWhatTheShopCanShow(String html, String markdown) {
        assertThat(convert(html)).isEqualTo(markdown.replace('¶', '\n'));
        assertThat(skipped).isEmpty();
    }

    @Test
    void itSaysWhatItLeavesOut() {
        assertThat(convert("a<iframe src='https://example.com/film'></iframe><img src='http://example.com/a.png'>"))
                .isEqualTo("a");
        assertThat(skipped).containsExactly("https://example.com/film", "http://example.com/a.png");
    }

    @Test
    void deepNestingIsFlattened() {
        assertThat(convert("<ul><li><div><b>".repeat(5_000) + "a"))
                .endsWith("**a**")
                .hasSizeLessThan(40);
    }

    @Property(tries = 2000, seed = "1")
    void aBuyerReadsTheSameCharacters(@ForAll("fragments") String html) {
        String markdown = convert(html);

        assertThat(charactersOf(Markdown.toHtml(markdown))).as(markdown).isEqualTo(charactersOf(html));
    }

    @Provide
    Arbitrary<String> fragments() {
        return Arbitraries.of(
                        "<b>",
                        "</b>",
                        "<i>",
                        "</i>",
                        "<p>",
                        "</p>",
                        "<br>",
                        "<ul>",
                        "</ul>",
                        "<li>",
                        "<h3>",
                        "</h3>",
                        "<a href='https://example.com/(a'>",
                        "</a>",
                        " ",
                        "&nbsp;",
                        "word",
                        "字",
                        "1",
                        ".",
                        ")",
                        "*",
                        "_",
                        "#",
                        "-",
                        "+",
                        "=",
                        "!",
                        "[",
                        "]",
                        "`",
                        "~~~",
                        "\\",
                        "&lt;b&gt;",
                        "&gt;",
                        "&amp;amp;",
                        "：")
                .list()
                .ofMaxSize(14)
                .map(parts -> String.join("", parts));
    }

    private String convert(String html) {
        return new HtmlToMarkdown(skipped::add).convert(html);
    }

    private static String charactersOf(String html) {
        return Jsoup.parse(html).text().replaceAll("\\p{Z}", "");
    }
}
