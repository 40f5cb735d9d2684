package dev.stockade.gateway;

import com.sun.net.httpserver.HttpExchange;
import dev.stockade.support.access.AccessList;
import dev.stockade.support.access.Scope;
import java.io.IOException;
import java.util.HashMap;
import java.util.Locale;
import java.util.Map;
import java.util.Set;
import java.util.UUID;
import java.util.concurrent.ConcurrentHashMap;
import java.util.concurrent.atomic.AtomicInteger;

/** Stands in for the services. It serves the access list, and answers any other call with what it received. */
final class StubServices extends StubServer {

    final AtomicInteger listReads = new AtomicInteger();
    /** While true, the access list cannot be read, and other calls are served. */
    volatile boolean listUnreadable;

    private final Map<String, AccessList.Key> keys = new ConcurrentHashMap<>();
    private final Set<String> blocked = ConcurrentHashMap.newKeySet();

    String newKey(String name, Scope... scopes) {
        String token = AccessList.TOKEN_PREFIX + UUID.randomUUID();
        keys.put(AccessList.digestOf(token), new AccessList.Key(name, Set.of(scopes)));
        return token;
    }

    void deleteKey(String token) {
        keys.remove(AccessList.digestOf(token));
    }

    void block(String buyerId) {
        blocked.add(AccessList.digestOf(buyerId));
    }

    void unblock(String buyerId) {
        blocked.remove(AccessList.digestOf(buyerId));
    }

    @Override
    void serve(HttpExchange call, String body) throws IOException {
        if (call.getRequestURI().getPath().equals("/internal/access-list")) {
            serveList(call);
            return;
        }
        var received =
                new HashMap<String, Object>(Map.of("path", call.getRequestURI().getRawPath(), "bytes", body.length()));
        call.getRequestHeaders()
                .forEach((name, values) -> received.put(name.toLowerCase(Locale.ROOT), String.join(",", values)));
        answer(call, 200, received);
    }

    private void serveList(HttpExchange call) throws IOException {
        listReads.incrementAndGet();
        var keysNow = Map.copyOf(keys);
        var blockedNow = Set.copyOf(blocked);
        String version = keysNow.hashCode() + "." + blockedNow.hashCode();
        if (listUnreadable) {
            answer(call, 503, Map.of());
        } else if (call.getRequestURI().getQuery().equals("known=" + version)) {
            call.sendResponseHeaders(204, -1);
        } else {
            answer(call, 200, new AccessList(version, keysNow, blockedNow));
        }
    }
}
