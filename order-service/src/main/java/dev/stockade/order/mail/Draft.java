package dev.stockade.order.mail;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNullElse;

import dev.stockade.contracts.ShopProfile;
import java.util.HexFormat;
import java.util.List;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import org.springframework.web.util.HtmlUtils;

/** A mail in words, which can be laid out as text and as HTML. Every part of it is plain text. */
record Draft(
        String subject,
        List<Block> blocks,
        ShopProfile shop,
        @Nullable String logoUrl,
        String language) {
    sealed interface Block {}

    /** May have several lines. */
    record Paragraph(String text) implements Block {}

    record Large(String text) implements Block {}

    record Row(String label, String value, boolean strong) implements Block {}

    record Button(String label, String url) implements Block {}

    private static final String OWN_ACCENT = "#c8401a";

    String text() {
        var text = new StringBuilder();
        for (int i = 0; i < blocks.size(); i++) {
            boolean moreRows =
                    blocks.get(i) instanceof Row && i + 1 < blocks.size() && blocks.get(i + 1) instanceof Row;
            text.append(textOf(blocks.get(i))).append(moreRows ? "\n" : "\n\n");
        }
        return text + "-- \n" + shop.name() + "\n";
    }

    /** Tables and inline styles, which are all that mail programs agree on. */
    String html() {
        String logo = logoUrl == null
                ? ""
                : "<img src=\"%s\" alt=\"\" height=\"36\" style=\"vertical-align:middle;margin-right:10px\">"
                        .formatted(escaped(logoUrl));
        return """
                <!doctype html>
                <html lang="%s"><head><meta charset="utf-8"><meta name="viewport" content="width=device-width"><title>%s</title></head>
                <body style="margin:0;padding:16px;background:#faf9f6;color:#16202b;font:16px/1.5 Arial,sans-serif">
                <table role="presentation" width="100%%" style="max-width:560px;margin:auto;padding:20px;background:#fff;border-top:4px solid %s">
                <tr><td colspan="2" style="padding-bottom:12px;font-size:20px;font-weight:bold">%s%s</td></tr>
                %s
                </table></body></html>
                """.formatted(
                        language,
                        escaped(subject),
                        accent(),
                        logo,
                        escaped(shop.name()),
                        blocks.stream().map(this::htmlOf).collect(Collectors.joining("\n")));
    }

    private static String textOf(Block block) {
        if (block instanceof Row row) {
            return row.label() + ": " + row.value();
        }
        if (block instanceof Button button) {
            return button.label() + ":\n" + button.url();
        }
        return block instanceof Large large ? large.text() : ((Paragraph) block).text();
    }

    private String htmlOf(Block block) {
        if (block instanceof Row row) {
            return "<tr style=\"font-weight:%s\"><td>%s</td><td align=\"right\" style=\"white-space:nowrap\">%s</td></tr>"
                    .formatted(row.strong() ? "bold" : "normal", escaped(row.label()), escaped(row.value()));
        }
        String content = escaped(textOf(block)).replace("\n", "<br>");
        if (block instanceof Button button) {
            content =
                    "<a href=\"%s\" style=\"display:inline-block;padding:10px 20px;border-radius:8px;background:%s;color:%s;font-weight:bold;text-decoration:none\">%s</a>"
                            .formatted(
                                    escaped(button.url()),
                                    accent(),
                                    isLight(accent()) ? "#000" : "#fff",
                                    escaped(button.label()));
        }
        return "<tr><td colspan=\"2\" style=\"padding:10px 0;%s\">%s</td></tr>"
                .formatted(block instanceof Large ? "font-size:32px;font-weight:bold;letter-spacing:4px" : "", content);
    }

    private String accent() {
        return requireNonNullElse(shop.accentColor(), OWN_ACCENT);
    }

    /** By WCAG's relative luminance, above which black text has more contrast than white. */
    private static boolean isLight(String colour) {
        double[] weights = {0.2126, 0.7152, 0.0722};
        double luminance = 0;
        for (int i = 0; i < weights.length; i++) {
            luminance += weights[i]
                    * Math.pow((HexFormat.fromHexDigits(colour, 1 + 2 * i, 3 + 2 * i) / 255.0 + 0.055) / 1.055, 2.4);
        }
        return luminance > 0.179;
    }

    private static String escaped(String text) {
        return HtmlUtils.htmlEscape(text, UTF_8.name());
    }
}
