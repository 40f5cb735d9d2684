package dev.stockade.gateway.routing;

import static org.assertj.core.api.Assertions.assertThat;

import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;
import org.springframework.http.HttpHeaders;

class ExportsTest {

    @ParameterizedTest
    @CsvSource(delimiter = '|', textBlock = """
            text/csv                          | true
            TEXT/CSV; charset=utf-8, */*      | true
            application/json;q=0.5, text/csv  | true
            application/json, text/csv;q=0.5  | false
            text/csv;q=0                      | false
            */*                               | false
            not a type                        | false
            """)
    void theFileIsSentOnlyToThoseWhoPreferIt(String accept, boolean csv) {
        var headers = new HttpHeaders();
        headers.set(HttpHeaders.ACCEPT, accept);

        assertThat(Exports.prefersCsv(headers)).isEqualTo(csv);
    }
}
