package dev.stockade.support.peers;

import java.net.InetAddress;
import java.net.URI;
import java.net.UnknownHostException;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/**
 * The instances behind a service's configured addresses. A name may stand for several, as a headless Service's does, and
 * for another tomorrow, as a container's does. An https address keeps its name, which its certificate is checked against.
 */
final class PeerAddresses {

    interface Resolver {
        InetAddress[] addressesOf(String name) throws UnknownHostException;
    }

    private final String service;
    private final Resolver resolver;
    private final Map<URI, List<Peer>> byAddress = new LinkedHashMap<>();
    private volatile List<Peer> all;
    private volatile boolean resolved = true;

    PeerAddresses(String service, List<URI> configured, Resolver resolver) {
        this.service = service;
        this.resolver = resolver;
        configured.forEach(address -> byAddress.put(address, List.of(new Peer(service, address))));
        this.all = byAddress.values().stream().flatMap(List::stream).toList();
    }

    String service() {
        return service;
    }

    /** Never empty. */
    List<Peer> all() {
        return all;
    }

    boolean areResolved() {
        return resolved;
    }

    /** True if the instances have changed. */
    synchronized boolean refresh() {
        boolean everyName = true;
        for (var entry : byAddress.entrySet()) {
            URI address = entry.getKey();
            List<Peer> known = entry.getValue();
            try {
                entry.setValue(lookUp(address).stream()
                        .map(found -> peerAt(found, known))
                        .toList());
            } catch (UnknownHostException e) {
                everyName = false;
                // They outlast an outage of DNS. One that has gone is forgotten, before a stranger gets its address.
                var answering =
                        known.stream().filter(peer -> !peer.hasMissedAProbe()).toList();
                entry.setValue(answering.isEmpty() ? List.of(peerAt(address, known)) : answering);
            }
        }
        resolved = everyName;
        List<Peer> before = all;
        all = byAddress.values().stream().flatMap(List::stream).toList();
        return !all.equals(before);
    }

    private List<URI> lookUp(URI address) throws UnknownHostException {
        if (address.getScheme().equals("https")) {
            return List.of(address);
        }
        String port = address.getPort() > 0 ? ":" + address.getPort() : "";
        return Stream.of(resolver.addressesOf(address.getHost()))
                .map(InetAddress::getHostAddress)
                .map(host -> URI.create("http://" + (host.contains(":") ? "[" + host + "]" : host) + port))
                .sorted()
                .toList();
    }

    private Peer peerAt(URI address, List<Peer> known) {
        return known.stream()
                .filter(peer -> address.toString().equals(peer.getInstanceId()))
                .findAny()
                .orElseGet(() -> new Peer(service, address));
    }
}
