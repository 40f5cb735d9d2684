package dev.stockade.system.faults.history;

import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.toMap;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import tools.jackson.databind.json.JsonMapper;

/** Everything that clients asked and heard in one round, and the faults that struck meanwhile. */
public record History(List<Op<?>> ops, List<Injection> injections) {

    @SuppressWarnings("unchecked") // The filter has checked the request's type.
    public <R extends Request> Stream<Op<R>> of(Class<R> kind) {
        return ops.stream().filter(op -> kind.isInstance(op.request())).map(op -> (Op<R>) op);
    }

    /** Each distinct request of a kind, with all the times that it was sent. */
    public <R extends Request> Map<R, List<Op<R>>> attempts(Class<R> kind) {
        return of(kind).collect(groupingBy(Op::request));
    }

    /** For each order that a buyer heard of, the first answer that told of it. */
    public List<Op<Request.Buy>> acknowledgements() {
        return List.copyOf(of(Request.Buy.class)
                .filter(Op::succeeded)
                .collect(toMap(op -> op.body().path("id").asString(), op -> op, (a, b) -> a.end() <= b.end() ? a : b))
                .values());
    }

    /** One JSON object a line, in order of starting, for finding out what led to a violation. */
    public void write(Path file) throws IOException {
        record Entry(long start, String kind, Object event) {}
        Stream<String> lines = Stream.concat(
                        ops.stream()
                                .map(op -> new Entry(
                                        op.start(), op.request().getClass().getSimpleName(), op)),
                        injections.stream().map(injection -> new Entry(injection.start(), "Fault", injection)))
                .sorted(Comparator.comparingLong(Entry::start))
                .map(JsonMapper.shared()::writeValueAsString);
        Files.write(file, lines.toList());
    }
}
