package dev.stockade.support;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.ValueSource;

class CellsTest {
    @ParameterizedTest
    @ValueSource(
            strings = {"=1+1", "+1", "-x", "@SUM(A1)", "  =1", "＝1", "00123", "12E3", "1-2", "MAR-01", "true", "'quoted"
            })
    void whatASpreadsheetWouldRunOrConvertIsMarkedAsText(String value) {
        assertThat(Cells.text(value)).isEqualTo("'" + value);
    }

    @ParameterizedTest
    @ValueSource(strings = {"runner-01", "marker-01", "E-100", "a=b", "ann@example.com", "跑鞋", "May", "4K screen"})
    void otherTextIsLeftAlone(String value) {
        assertThat(Cells.text(value)).isEqualTo(value);
    }

    @Test
    void aSemicolonCannotStartAFormula() {
        assertThat(Cells.text("a;=1+1;b")).isEqualTo("a;'=1+1;b");
    }

    @ParameterizedTest
    @ValueSource(strings = {"+1 Guest Pass", "'Tis", "''", "007", "'007", "a;=b", "a;'=b", "=a;''-b;@", "-", "Cap"})
    void theMarksCanBeUndone(String value) {
        assertThat(Cells.unmarked(Cells.text(value))).isEqualTo(value);
    }

    @Test
    void anApostropheThatWasTypedStays() {
        assertThat(Cells.unmarked("'90s Tee")).isEqualTo("'90s Tee");
    }
}
