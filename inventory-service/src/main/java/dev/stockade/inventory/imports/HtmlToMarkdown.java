package dev.stockade.inventory.imports;

import dev.stockade.inventory.catalog.Texts;
import dev.stockade.support.Inputs;
import java.util.ArrayDeque;
import java.util.Deque;
import java.util.List;
import java.util.Set;
import java.util.function.Consumer;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import org.commonmark.node.Block;
import org.commonmark.node.BulletList;
import org.commonmark.node.Document;
import org.commonmark.node.Emphasis;
import org.commonmark.node.Heading;
import org.commonmark.node.HtmlInline;
import org.commonmark.node.Image;
import org.commonmark.node.Link;
import org.commonmark.node.ListBlock;
import org.commonmark.node.ListItem;
import org.commonmark.node.Node;
import org.commonmark.node.OrderedList;
import org.commonmark.node.Paragraph;
import org.commonmark.node.SoftLineBreak;
import org.commonmark.node.StrongEmphasis;
import org.commonmark.node.Text;
import org.commonmark.renderer.markdown.MarkdownRenderer;
import org.jsoup.Jsoup;
import org.jsoup.nodes.Element;
import org.jsoup.nodes.TextNode;
import org.jsoup.select.NodeFilter;
import org.jspecify.annotations.Nullable;

/**
 * Turns one description into the Markdown that the shop renders. It keeps paragraphs, headings, lists, links, pictures and
 * emphasis, and of anything else the words. A table's row becomes a line.
 */
final class HtmlToMarkdown implements NodeFilter {
    private enum Weight {
        PLAIN,
        ITALIC,
        BOLD
    }

    private record Style(Weight weight, String link) {}

    private static final MarkdownRenderer RENDERER = MarkdownRenderer.builder().build();
    private static final Set<String> UNSEEN = Set.of("script", "style", "template", "noscript", "head", "title", "svg");
    private static final Set<String> EMBEDS = Set.of("iframe", "video", "audio", "object", "embed", "img");
    private static final int MAX_LIST_DEPTH = 4;

    /** Markdown takes no emphasis that starts or ends with a space, or with punctuation beside a letter. */
    private static final Pattern WORDS = Pattern.compile("[\\p{L}\\p{N}](.*[\\p{L}\\p{N}])?");

    private static final Pattern SPACES = Pattern.compile("[\\p{Z}\\p{Cc}]+");

    private final Consumer<String> skipped;
    private final Document document = new Document();
    private final Deque<Block> containers = new ArrayDeque<>(List.of(document));
    private final Deque<Element> containerElements = new ArrayDeque<>();
    private final Deque<Style> styles = new ArrayDeque<>(List.of(new Style(Weight.PLAIN, "")));
    private final StringBuilder run = new StringBuilder();
    private Style runStyle = styles.getFirst();
    private @Nullable Block block;
    private int openHeadings;

    /** {@code skipped} is told the address of each thing that cannot be shown. */
    HtmlToMarkdown(Consumer<String> skipped) {
        this.skipped = skipped;
    }

    static boolean isPicture(String url) {
        return url.length() <= Texts.MAX_URL && url.matches("https://[^/\\s\\\\\\p{Cc}][^\\s\\p{Cc}]*");
    }

    String convert(String html) {
        Jsoup.parseBodyFragment(html).body().filter(this);
        endBlock();
        return RENDERER.render(document).strip();
    }

    @Override
    public FilterResult head(org.jsoup.nodes.Node node, int depth) {
        if (node instanceof TextNode text) {
            append(text.getWholeText());
        }
        if (!(node instanceof Element element)) {
            return FilterResult.CONTINUE;
        }
        String tag = element.normalName();
        if (EMBEDS.contains(tag)) {
            embed(element);
        }
        if (EMBEDS.contains(tag) || UNSEEN.contains(tag)) {
            return FilterResult.SKIP_ENTIRELY;
        }
        styles.push(styleOf(element));
        if (tag.equals("br")) {
            breakLine();
        } else if (isCell(element)) {
            append(element.previousElementSibling() == null ? "" : " | ");
        } else if (element.isBlock() && !isInCell(element)) {
            endBlock();
            open(element);
        }
        return FilterResult.CONTINUE;
    }

    @Override
    public FilterResult tail(org.jsoup.nodes.Node node, int depth) {
        if (node instanceof Element element) {
            styles.pop();
            if (element.isBlock() && isInCell(element)) {
                append(" ");
            } else if (element.isBlock() && !isCell(element) && !element.nameIs("br")) {
                endBlock();
                openHeadings -= isHeading(element) ? 1 : 0;
                if (element.equals(containerElements.peek())) {
                    containerElements.pop();
                    dropIfEmpty(containers.pop());
                }
            }
        }
        return FilterResult.CONTINUE;
    }

    private void open(Element element) {
        openHeadings += isHeading(element) ? 1 : 0;
        boolean inList = containers.getFirst() instanceof ListBlock;
        Block container = switch (element.normalName()) {
            case "ul", "ol" -> inList || containers.size() > 2 * MAX_LIST_DEPTH ? null : listFor(element);
            case "li" -> inList ? new ListItem() : null;
            default -> null;
        };
        if (container != null) {
            containers.getFirst().appendChild(container);
            containers.push(container);
            containerElements.push(element);
        }
    }

    private static ListBlock listFor(Element element) {
        ListBlock list = element.nameIs("ol") ? new OrderedList() : new BulletList();
        list.setTight(element.selectFirst("li > p + p") == null);
        return list;
    }

    private Style styleOf(Element element) {
        Style outer = styles.getFirst();
        return switch (element.normalName()) {
            case "b", "strong", "th" -> new Style(Weight.BOLD, outer.link());
            case "i", "em" -> outer.weight() == Weight.BOLD ? outer : new Style(Weight.ITALIC, outer.link());
            case "a" ->
                new Style(
                        outer.weight(),
                        element.attr("href").matches("(https?://|mailto:|tel:)\\S+") ? element.attr("href") : "");
            default -> outer;
        };
    }

    private void embed(Element element) {
        String address = element.attr("src").replaceFirst("^//", "https://").replace(" ", "%20");
        if (element.nameIs("img") && isPicture(address)) {
            endRun();
            var image = new Image(address, null);
            image.appendChild(new Text(oneLine(element.attr("alt"))));
            currentBlock().appendChild(image);
        } else {
            skipped.accept(
                    address.isEmpty() ? element.normalName() : Inputs.shortened(address, Inputs.MAX_NAME_LENGTH));
        }
    }

    private void append(String text) {
        if (!oneLine(text).isBlank() && !styles.getFirst().equals(runStyle)) {
            endRun();
            runStyle = styles.getFirst();
        }
        run.append(text);
    }

    private void breakLine() {
        endRun();
        if (block instanceof Paragraph && !(block.getLastChild() instanceof SoftLineBreak)) {
            trimEnd(block);
            block.appendChild(new SoftLineBreak());
        } else if (block instanceof Paragraph) {
            endBlock();
        } else {
            run.append(' ');
        }
    }

    private void endRun() {
        String text = oneLine(run.toString());
        run.setLength(0);
        if (block == null || block.getLastChild() instanceof SoftLineBreak) {
            text = text.stripLeading();
        }
        if (text.isEmpty()) {
            return;
        }
        Matcher words = WORDS.matcher(text);
        if (!words.find() || runStyle.equals(styles.getLast())) {
            addText(text);
            return;
        }
        addText(text.substring(0, words.start()));
        Node styled = new Text(words.group());
        if (runStyle.weight() != Weight.PLAIN) {
            styled = around(runStyle.weight() == Weight.BOLD ? new StrongEmphasis() : new Emphasis(), styled);
        }
        currentBlock()
                .appendChild(runStyle.link().isEmpty() ? styled : around(new Link(runStyle.link(), null), styled));
        addText(text.substring(words.end()));
    }

    /** Joined to the text before it, so that the renderer sees all that it may have to escape. */
    private void addText(String text) {
        if (currentBlock().getLastChild() instanceof Text last) {
            last.setLiteral(last.getLiteral() + (last.getLiteral().endsWith(" ") ? text.stripLeading() : text));
        } else if (!text.isEmpty()) {
            if (text.startsWith("+") || text.startsWith("~")) {
                // The renderer does not escape these, which start a list or a block of code.
                var backslash = new HtmlInline();
                backslash.setLiteral("\\");
                currentBlock().appendChild(backslash);
            }
            currentBlock().appendChild(new Text(text));
        }
    }

    private Block currentBlock() {
        if (block == null) {
            block = openHeadings > 0 ? heading() : new Paragraph();
            Block container = containers.getFirst();
            container.appendChild(container instanceof ListBlock ? around(new ListItem(), block) : block);
        }
        return block;
    }

    private void endBlock() {
        endRun();
        if (block != null) {
            if (block.getLastChild() instanceof SoftLineBreak last) {
                last.unlink();
            }
            trimEnd(block);
            block = null;
        }
    }

    private static void trimEnd(Block block) {
        if (block.getLastChild() instanceof Text last) {
            last.setLiteral(last.getLiteral().stripTrailing());
        }
    }

    private static void dropIfEmpty(Block container) {
        if (container.getFirstChild() == null) {
            container.unlink();
        }
    }

    private static Heading heading() {
        var heading = new Heading();
        heading.setLevel(2);
        return heading;
    }

    private static Node around(Node outer, Node inner) {
        outer.appendChild(inner);
        return outer;
    }

    private static boolean isHeading(Element element) {
        return element.normalName().matches("h[1-6]");
    }

    private static boolean isCell(Element element) {
        return element.nameIs("td") || element.nameIs("th");
    }

    private static boolean isInCell(Element element) {
        return element.nameIs("p") && element.parent() != null && isCell(element.parent());
    }

    private static String oneLine(String text) {
        return SPACES.matcher(text).replaceAll(" ");
    }
}
