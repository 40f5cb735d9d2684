package dev.stockade.inventory.catalog;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.stockade.support.Inputs;
import java.nio.BufferOverflowException;
import java.nio.CharBuffer;
import java.util.List;
import java.util.Set;
import org.commonmark.node.AbstractVisitor;
import org.commonmark.node.BlockQuote;
import org.commonmark.node.FencedCodeBlock;
import org.commonmark.node.Heading;
import org.commonmark.node.IndentedCodeBlock;
import org.commonmark.node.ListBlock;
import org.commonmark.node.Node;
import org.commonmark.node.ThematicBreak;
import org.commonmark.parser.Parser;
import org.commonmark.renderer.html.DefaultUrlSanitizer;
import org.commonmark.renderer.html.HtmlRenderer;
import org.jsoup.Jsoup;
import org.jspecify.annotations.Nullable;
import org.springframework.web.util.HtmlUtils;

/** Renders descriptions. HTML in one is shown as text, and a link can run no script. */
public final class Markdown {
    /** The renderer recurses, so a description of 10,000 "&gt;" would otherwise overflow its stack. */
    private static final int MAX_NESTING = 20;

    private static final int SUMMARY_LENGTH = 200;

    private static final Parser PARSER = Parser.builder()
            .enabledBlockTypes(Set.of(
                    Heading.class,
                    ListBlock.class,
                    BlockQuote.class,
                    ThematicBreak.class,
                    FencedCodeBlock.class,
                    IndentedCodeBlock.class))
            .maxOpenBlockParsers(MAX_NESTING)
            .maxInlineNesting(MAX_NESTING)
            .postProcessor(Markdown::underThePageTitle)
            .build();

    private static final HtmlRenderer RENDERER = HtmlRenderer.builder()
            .escapeHtml(true)
            .sanitizeUrls(true)
            .urlSanitizer(new DefaultUrlSanitizer(List.of("http", "https", "mailto", "tel")))
            .softbreak("<br />\n")
            .build();

    /** A reference to a long link can be repeated thousands of times, so the HTML needs a bound of its own. */
    private static final int MAX_GROWTH = 10;

    private static final int ALLOWED_ANYWAY = 500;

    private Markdown() {}

    /** One that would grow past its bound is given as plain text. */
    public static @Nullable String toHtml(@Nullable String markdown) {
        if (markdown == null) {
            return null;
        }
        var html = CharBuffer.allocate(ALLOWED_ANYWAY + MAX_GROWTH * markdown.length());
        try {
            RENDERER.render(PARSER.parse(markdown), html);
            return html.flip().toString();
        } catch (BufferOverflowException tooLong) {
            return "<p>" + HtmlUtils.htmlEscape(markdown, UTF_8.name()) + "</p>";
        }
    }

    /** Its first words, as plain text. */
    public static @Nullable String summaryOf(@Nullable String markdown) {
        String html = toHtml(markdown);
        return html == null ? null : Inputs.shortened(Jsoup.parse(html).text(), SUMMARY_LENGTH);
    }

    /** A page has one first-level heading, and a screen reader expects no level to be skipped. */
    private static Node underThePageTitle(Node document) {
        document.accept(new AbstractVisitor() {
            @Override
            public void visit(Heading heading) {
                heading.setLevel(2);
            }
        });
        return document;
    }
}
