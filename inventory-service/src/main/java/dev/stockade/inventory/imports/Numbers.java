package dev.stockade.inventory.imports;

import static java.util.Objects.requireNonNullElse;

import dev.stockade.support.Inputs;
import dev.stockade.support.csv.Mistakes;
import java.math.BigDecimal;
import java.util.Currency;
import java.util.Locale;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import java.util.stream.Stream;
import org.jspecify.annotations.Nullable;

/**
 * Reads one file's prices and totals as people write them. "1,200" and "1.200" each have two readings, so they are
 * taken only where the file's other prices show which mark is its decimal mark.
 */
final class Numbers {

    private static final Pattern WITH_POINT = writtenWith("\\.", ",");
    private static final Pattern WITH_COMMA = writtenWith(",", "\\.");

    private final Currency currency;
    private final Pattern currencySign;
    private boolean pointSeen;
    private boolean commaSeen;

    Numbers(Currency currency) {
        this.currency = currency;
        String symbol = currency.getSymbol(Locale.US);
        // At home, CA$ is written $ and CN¥ is ¥, which Chinese and Japanese keyboards type full-width.
        String atHome = symbol.replaceAll("^[A-Z]+(?=\\p{Sc})", "");
        String signs = Stream.of(currency.getCurrencyCode(), symbol, atHome, atHome.replace('¥', '￥'))
                .map(Pattern::quote)
                .collect(Collectors.joining("|", "(?:", ")"));
        this.currencySign = Pattern.compile("^" + signs + "\\h?|\\h?" + signs + "$");
    }

    /** Thousands are in threes, or in twos above the first as in India, behind one kind of mark. */
    private static Pattern writtenWith(String decimalMark, String groupMark) {
        String grouped = "[1-9]\\d{0,2}(?<mark>[" + groupMark
                + "\\h'’])(?:(?:\\d{3}\\k<mark>){0,4}|(?:\\d\\d\\k<mark>){1,5})\\d{3}";
        return Pattern.compile(
                "(?=.*\\d)(?<whole>\\d{0,20}|" + grouped + ")(?:" + decimalMark + "(?<fraction>\\d{1,20}))?");
    }

    /** Every price of the file is shown here before any is read, so that the order of the rows does not matter. */
    void learnFrom(String price) {
        String number = withoutSign(price);
        boolean point = WITH_POINT.matcher(number).matches();
        boolean comma = WITH_COMMA.matcher(number).matches();
        pointSeen |= point && !comma;
        commaSeen |= comma && !point;
    }

    /** In minor units. */
    int price(String cell) {
        int decimals = currency.getDefaultFractionDigits();
        BigDecimal most = BigDecimal.valueOf(Inputs.MAX_PRICE, decimals);
        String example = BigDecimal.valueOf(1999, decimals).toPlainString();
        String rule = " is not a price in " + currency + ". Write one like " + example + ", from 0 to " + most + ".";
        return read(cell, withoutSign(cell), decimals, Inputs.MAX_PRICE, rule);
    }

    int total(String cell) {
        return read(
                cell,
                halfWidth(cell),
                0,
                Inputs.MAX_STOCK,
                " is not a whole number from 0 to " + Inputs.MAX_STOCK + ".");
    }

    private int read(String cell, String number, int decimals, int most, String rule) {
        BigDecimal point = valueOf(WITH_POINT, number);
        BigDecimal comma = valueOf(WITH_COMMA, number);
        BigDecimal value = point == null ? comma : point;
        if (point != null && comma != null && point.compareTo(comma) != 0) {
            value = choose(cell, point, comma, decimals);
        }
        if (value == null) {
            throw Inputs.invalid(Mistakes.quote(cell) + rule);
        }
        BigDecimal units = value.movePointRight(decimals).stripTrailingZeros();
        if (units.scale() > 0) {
            throw Inputs.invalid(
                    Mistakes.quote(cell) + rule + (decimals == 0 ? "" : " It has over " + decimals + " decimals."));
        }
        if (units.compareTo(BigDecimal.valueOf(most)) > 0) {
            throw Inputs.invalid(Mistakes.quote(cell) + rule);
        }
        return units.intValueExact();
    }

    private BigDecimal choose(String cell, BigDecimal point, BigDecimal comma, int decimals) {
        BigDecimal thousands = point.max(comma);
        BigDecimal fraction = point.min(comma);
        // In a currency with three decimals, 1.250 is simply how a price looks.
        boolean isOrdinary = decimals >= 3;
        if (pointSeen != commaSeen) {
            BigDecimal likeTheRest = pointSeen ? point : comma;
            if (isOrdinary || likeTheRest.compareTo(thousands) == 0) {
                return likeTheRest;
            }
        } else if (isOrdinary && !commaSeen && point.compareTo(fraction) == 0) {
            return point;
        }
        throw Inputs.invalid("%s could mean %s or %s. Write it with no thousands separator and no needless decimals."
                .formatted(
                        Mistakes.quote(cell),
                        thousands.toPlainString(),
                        fraction.stripTrailingZeros().toPlainString()));
    }

    private String withoutSign(String price) {
        return currencySign.matcher(halfWidth(price)).replaceFirst("");
    }

    /** Chinese and Japanese keyboards type "１９．９". NFKC would also turn "1²" into 12. */
    private static String halfWidth(String cell) {
        char[] characters = cell.toCharArray();
        for (int i = 0; i < characters.length; i++) {
            if (characters[i] >= '！' && characters[i] <= '～') {
                characters[i] = (char) (characters[i] - '！' + '!');
            }
        }
        return new String(characters);
    }

    private static @Nullable BigDecimal valueOf(Pattern style, String number) {
        Matcher parts = style.matcher(number);
        if (!parts.matches()) {
            return null;
        }
        String mark = parts.group("mark");
        String whole =
                mark == null ? parts.group("whole") : parts.group("whole").replace(mark, "");
        return new BigDecimal(whole + "." + requireNonNullElse(parts.group("fraction"), ""));
    }
}
