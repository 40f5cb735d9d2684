package dev.stockade.system.benchmark;

import java.util.Comparator;
import java.util.List;
import java.util.Map;

/** The sides' median rates as an SVG bar chart. */
final class Chart {

    private static final int WIDTH = 860;
    private static final int LABELS = 310;
    private static final int LONGEST_BAR = 470;
    private static final int ROW = 26;
    private static final Map<Scenario.Kind, String> COLOURS = Map.of(
            Scenario.Kind.STOCKADE,
            "#0b6e4f",
            Scenario.Kind.THROUGH_GATEWAY,
            "#c8553d",
            Scenario.Kind.DIRECT,
            "#7a8691");

    private Chart() {}

    /** Leaves out product reads, beside which every other bar would be a stub. */
    static String of(Rounds rounds) {
        List<Scenario> scenarios = rounds.runs().keySet().stream()
                .filter(scenario -> scenario != Scenario.READS)
                .sorted(Comparator.comparing(scenario -> scenario.kind))
                .toList();
        double highest = scenarios.stream().mapToDouble(rounds::rate).max().orElse(1);
        var shapes = new StringBuilder();
        int y = 30;
        Scenario.Kind kind = null;
        for (Scenario scenario : scenarios) {
            if (scenario.kind != kind) {
                kind = scenario.kind;
                y += ROW + 8;
                shapes.append(text(20, y, "font-weight=\"bold\" fill=\"" + COLOURS.get(kind) + "\"", kind.label));
            }
            y += ROW;
            long length = Math.round(LONGEST_BAR * rounds.rate(scenario) / highest);
            shapes.append(text(LABELS - 10, y, "text-anchor=\"end\"", scenario.label))
                    .append("<rect x=\"%d\" y=\"%d\" width=\"%d\" height=\"18\" rx=\"2\" fill=\"%s\"/>\n"
                            .formatted(LABELS, y - 14, length, COLOURS.get(kind)))
                    .append(text(LABELS + length + 8, y, "", "%,.0f".formatted(rounds.rate(scenario))));
        }
        String title = "Successes a second at " + Wrk.CONNECTIONS + " connections";
        return """
                <svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 %d %d" role="img" font-family="sans-serif" \
                font-size="13" fill="#1f2328">
                <title>%s</title>
                <rect width="100%%" height="100%%" fill="#fff"/>
                %s%s</svg>
                """.formatted(WIDTH, y + ROW, title, text(20, 32, "font-size=\"17\"", title), shapes);
    }

    private static String text(long x, int y, String attributes, String words) {
        return "<text x=\"%d\" y=\"%d\" %s>%s</text>\n".formatted(x, y, attributes, words);
    }
}
