package dev.stockade.gateway;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.sun.net.httpserver.HttpExchange;
import dev.stockade.contracts.BatchedCall;
import dev.stockade.contracts.BuyerSpelling;
import dev.stockade.contracts.CheckoutOptions;
import dev.stockade.support.access.AccessList;
import dev.stockade.support.access.Role;
import dev.stockade.support.access.Scope;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.UUID;
import java.util.concurrent.CompletableFuture;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.Stream;
import tools.jackson.databind.json.JsonMapper;

/** Stands in for the services. It serves the access list, and answers any other call with what it received. */
final class StubServices extends StubServer {

    final AtomicInteger listReads = new AtomicInteger();
    /** While true, the access list cannot be read, and other calls are served. */
    volatile boolean listUnreadable;

    /** Buyers' calls are not answered before this is done. */
    volatile CompletableFuture<?> stalledUntil = CompletableFuture.completedFuture(null);

    final AtomicInteger buyersCalls = new AtomicInteger();

    private final Map<String, AccessList.Key> keys = new ConcurrentHashMap<>();
    final Map<String, AccessList.Staff> staff = new ConcurrentHashMap<>();
    private final Set<String> blocked = ConcurrentHashMap.newKeySet();

    String newKey(String name, Scope... scopes) {
        String token = AccessList.TOKEN_PREFIX + UUID.randomUUID();
        keys.put(AccessList.digestOf(token), new AccessList.Key(name, Set.of(scopes)));
        return token;
    }

    String newStaff(String email, Role role) {
        String id = UUID.randomUUID().toString();
        staff.put(id, new AccessList.Staff(email, role));
        return id;
    }

    void deleteKey(String token) {
        keys.remove(AccessList.digestOf(token));
    }

    void block(String buyerId) {
        blocked.add(AccessList.digestOfBuyer("key", buyerId));
    }

    void unblock(String buyerId) {
        blocked.remove(AccessList.digestOfBuyer("key", buyerId));
    }

    @Override
    void serve(HttpExchange call, String body) throws IOException {
        if (call.getRequestURI().getPath().equals("/internal/access-list")) {
            serveList(call);
            return;
        }
        if (call.getRequestURI().getPath().equals("/internal/checkout-options")) {
            answer(call, 200, new CheckoutOptions(true, null, List.of()));
            return;
        }
        if (call.getRequestURI().getPath().startsWith("/internal/buyer-spellings")) {
            boolean merging = call.getRequestURI().getPath().endsWith("/merges");
            answer(
                    call,
                    200,
                    JsonMapper.shared()
                            .readTree(body.toLowerCase(Locale.ROOT))
                            .valueStream()
                            .map(address -> spellingOf(address.asString(), merging))
                            .toList());
            return;
        }
        if (call.getRequestURI().getPath().equals("/internal/heartbeats")) {
            answer(call, 200, System.currentTimeMillis());
            return;
        }
        if (call.getRequestURI().getPath().equals("/internal/dry-runs/claims")) {
            answer(call, 200, List.of());
            return;
        }
        if (call.getRequestURI().getPath().matches("/internal/(checkouts|joins)")) {
            buyersCalls.incrementAndGet();
            stalledUntil.join();
        }
        if (call.getRequestURI().getPath().matches("/internal/(checkouts|payments)")) {
            answer(
                    call,
                    200,
                    Stream.of(JsonMapper.shared().readValue(body, BatchedCall[].class))
                            .map(StubServices::echo)
                            .toList());
            return;
        }
        var received =
                new HashMap<String, Object>(Map.of("path", call.getRequestURI().getRawPath(), "bytes", body.length()));
        call.getRequestHeaders()
                .forEach((name, values) -> received.put(name.toLowerCase(Locale.ROOT), String.join(",", values)));
        answer(call, 200, received);
    }

    /** A body that is a number asks for that status, and 0 to be handed back. */
    private static BatchedCall.Answer echo(BatchedCall call) {
        String body = UTF_8.decode(call.body().duplicate()).toString();
        return body.equals("0")
                ? BatchedCall.Answer.SEND_ALONE
                : new BatchedCall.Answer(
                        body.matches("\\d{3}") ? Integer.parseInt(body) : 200,
                        ByteBuffer.wrap(JsonMapper.shared().writeValueAsBytes(call)));
    }

    private void serveList(HttpExchange call) throws IOException {
        listReads.incrementAndGet();
        var keysNow = Map.copyOf(keys);
        var staffNow = Map.copyOf(staff);
        var blockedNow = Set.copyOf(blocked);
        String version = keysNow.hashCode() + "." + staffNow.hashCode() + "." + blockedNow.hashCode();
        if (listUnreadable) {
            answer(call, 503, Map.of());
        } else if (call.getRequestURI().getQuery().equals("known=" + version)) {
            call.sendResponseHeaders(204, -1);
        } else {
            answer(call, 200, new AccessList(version, keysNow, staffNow, blockedNow, "key"));
        }
    }

    /** An address that starts with "split" has orders under two spellings, and gets an id that shows their merge. */
    private static BuyerSpelling spellingOf(String address, boolean merging) {
        return merging
                ? new BuyerSpelling("merged-" + address, false)
                : new BuyerSpelling(address, address.startsWith("split"));
    }
}
