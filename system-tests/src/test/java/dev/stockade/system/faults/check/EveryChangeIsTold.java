package dev.stockade.system.faults.check;

import static dev.stockade.system.faults.check.Violation.Kind.DOUBLED;
import static dev.stockade.system.faults.check.Violation.Kind.LOST;
import static dev.stockade.system.faults.check.Violation.Kind.WRONG;
import static java.util.stream.Collectors.groupingBy;
import static java.util.stream.Collectors.mapping;
import static java.util.stream.Collectors.toList;

import dev.stockade.system.faults.history.FinalState;
import dev.stockade.system.faults.history.History;
import dev.stockade.system.faults.history.Op;
import dev.stockade.system.faults.history.Order;
import dev.stockade.system.faults.history.Order.Status;
import dev.stockade.system.faults.history.Request;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Consumer;
import java.util.stream.Stream;
import tools.jackson.databind.JsonNode;

/** The feed's reader sees each change of an order once and in order, and the webhooks' receiver at least once. */
final class EveryChangeIsTold implements Check {

    @Override
    public void judge(History history, FinalState state, Consumer<Violation> report) {
        var fed = statusesByOrder(history.of(Request.ReadFeed.class)
                .filter(Op::succeeded)
                .flatMap(page -> page.body().get("items").valueStream()));
        var hooked = statusesByOrder(history.of(Request.ReadWebhooks.class)
                .flatMap(inbox -> inbox.body().valueStream()));
        for (Order order : state.orders().values()) {
            List<Status> path = Stream.of(Status.values())
                    .filter(status -> status.leadsTo(order.status()))
                    .toList();
            List<Status> read = fed.getOrDefault(order.id(), List.of());
            if (!read.equals(path)) {
                var kind = !read.containsAll(path) ? LOST : Set.copyOf(read).size() < read.size() ? DOUBLED : WRONG;
                report.accept(kind.because("the feed told", read, "of", order));
            }
            List<Status> sent = hooked.getOrDefault(order.id(), List.of());
            if (!Set.copyOf(sent).equals(Set.copyOf(path))) {
                report.accept((sent.containsAll(path) ? WRONG : LOST).because("the webhooks told", sent, "of", order));
            }
        }
    }

    private static Map<String, List<Status>> statusesByOrder(Stream<JsonNode> events) {
        return events.collect(groupingBy(
                event -> event.get("orderId").asString(),
                mapping(event -> Status.valueOf(event.get("status").asString()), toList())));
    }
}
