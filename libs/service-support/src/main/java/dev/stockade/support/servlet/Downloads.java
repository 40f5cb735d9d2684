package dev.stockade.support.servlet;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.stockade.support.Page;
import dev.stockade.support.Paging;
import dev.stockade.support.csv.Sheet;
import jakarta.servlet.http.HttpServletResponse;
import java.io.BufferedWriter;
import java.io.IOException;
import java.io.OutputStreamWriter;
import java.util.function.Function;
import org.springframework.http.HttpHeaders;

/** Answers with a whole list as a CSV file. An export shares its list's address, and so takes its paging, to no effect. */
public final class Downloads {

    private Downloads() {}

    /** Reads page by page, so that a slow download holds neither memory nor a database connection. */
    public static <T> void send(
            String name,
            Function<Paging, Page<T>> list,
            int perRead,
            Sheet.Maker<T> maker,
            HttpServletResponse response)
            throws IOException {
        Page<T> page = list.apply(new Paging(null, perRead));
        response.setContentType("text/csv;charset=UTF-8");
        response.setHeader(HttpHeaders.CONTENT_DISPOSITION, "attachment; filename=\"" + name + ".csv\"");
        // Never closed here: after a failure, closing would end the answer as if the file were whole.
        Sheet<T> sheet = maker.start(new BufferedWriter(new OutputStreamWriter(response.getOutputStream(), UTF_8)));
        sheet.add(page.items());
        while (page.next() != null) {
            page = list.apply(new Paging(page.next(), perRead));
            sheet.add(page.items());
        }
    }
}
