package dev.stockade.launcher.process;

import java.io.IOException;
import java.net.DatagramSocket;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.net.ServerSocket;
import java.util.Queue;
import java.util.concurrent.ConcurrentLinkedQueue;
import java.util.concurrent.ThreadLocalRandom;

/** Hands out loopback ports that stay free until their process binds them, and while it restarts. */
public final class Ports {

    public static final String LOOPBACK = "127.0.0.1";

    // Below the range that the kernel gives to outgoing connections, one of which could otherwise take the port.
    private static final int FIRST = 10_000;
    private static final int LAST = 32_767;
    private static final int TRIES = 200;

    // The UDP port of the same number is held as a claim, which launchers and tests in other JVMs see too.
    private static final Queue<DatagramSocket> CLAIMS = new ConcurrentLinkedQueue<>();

    private Ports() {}

    public static int free() {
        return freePair(0);
    }

    /** A free port such that the one {@code distance} above it is free too. */
    public static int freePair(int distance) {
        for (int i = 0; i < TRIES; i++) {
            int port = ThreadLocalRandom.current().nextInt(FIRST, LAST - distance + 1);
            if (claim(port) && (distance == 0 || claim(port + distance))) {
                return port;
            }
        }
        throw new LaunchException("Found no free port between %d and %d.".formatted(FIRST, LAST));
    }

    /** Throws, with the system's reason, unless a server could listen on the port now. */
    public static void probe(int port) throws IOException {
        try (var socket = new ServerSocket()) {
            socket.bind(new InetSocketAddress(InetAddress.getLoopbackAddress(), port));
        }
    }

    private static boolean claim(int port) {
        try {
            probe(port);
            return CLAIMS.add(new DatagramSocket(new InetSocketAddress(InetAddress.getLoopbackAddress(), port)));
        } catch (IOException taken) {
            return false;
        }
    }
}
