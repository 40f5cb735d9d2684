package dev.stockade.system.benchmark;

import static java.nio.charset.StandardCharsets.ISO_8859_1;
import static org.assertj.core.api.Assertions.assertThat;

import dev.stockade.system.ShopClient;
import java.io.IOException;
import java.net.InetSocketAddress;
import java.net.URI;
import java.nio.ByteBuffer;
import java.nio.channels.SelectionKey;
import java.nio.channels.Selector;
import java.nio.channels.SocketChannel;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.List;
import java.util.Optional;
import java.util.Random;
import java.util.concurrent.TimeUnit;

/**
 * Buyers who arrive at random, at a fixed mean rate, whether or not earlier ones were answered. wrk cannot play them: it
 * sends less while the server stalls. It is one thread on plain sockets, because it shares the cores with the shop, and
 * the JDK's HTTP client costs more than the shop spends on a refusal.
 */
final class OpenLoop {
    private static final int MAX_CONNECTIONS = 4_000;

    private static final long PATIENCE_NANOS = TimeUnit.SECONDS.toNanos(30);

    private final Selector selector = Selector.open();
    private final Deque<Connection> idle = new ArrayDeque<>();
    private final List<Answers.Timed> answers = new ArrayList<>();
    private final ByteBuffer buffer = ByteBuffer.allocate(16 * 1024);
    private final InetSocketAddress server;
    private final Optional<String> payerToken;
    private int sent;
    private int maxConnections = MAX_CONNECTIONS;
    /** Whether a buyer who finds every connection in use goes away. Otherwise that wait counts as the shop's. */
    private boolean impatient;

    private OpenLoop(URI url, Optional<String> payerToken) throws IOException {
        this.payerToken = payerToken;
        server = new InetSocketAddress(url.getHost(), url.getPort());
    }

    /** Sends the load's first request, and checks the stores against the answers. A seed fixes the arrivals. */
    static Answers send(BenchmarkShop bench, Load load, double perSecond, double seconds, long seed)
            throws IOException {
        return send(new OpenLoop(URI.create(load.url()), Optional.empty()), bench, load, perSecond, seconds, seed);
    }

    /** For more buyers than the machine can answer: one who finds all of the connections in use is never sent. */
    static Answers flood(BenchmarkShop bench, Load load, double perSecond, double seconds, long seed, int connections)
            throws IOException {
        var loop = new OpenLoop(URI.create(load.url()), Optional.empty());
        loop.maxConnections = connections;
        loop.impatient = true;
        return send(loop, bench, load, perSecond, seconds, seed);
    }

    /** The same, and each order's payment is reported as soon as the order is answered. */
    static Answers sendAndPay(BenchmarkShop bench, Load load, double perSecond, double seconds, long seed)
            throws IOException {
        return send(
                new OpenLoop(URI.create(load.url()), Optional.of(bench.credentials.operatorToken())),
                bench,
                load,
                perSecond,
                seconds,
                seed);
    }

    private static Answers send(
            OpenLoop loop, BenchmarkShop bench, Load load, double perSecond, double seconds, long seed)
            throws IOException {
        try {
            var answers = loop.run(load.requests().get(0), bench.credentials, perSecond, seconds, new Random(seed));
            load.check().accept(answers.asRun(load.success()));
            return answers;
        } finally {
            loop.close();
        }
    }

    private Answers run(Load.Request order, Credentials credentials, double perSecond, double seconds, Random random)
            throws IOException {
        String head = headOf(order) + "Idempotency-Key: " + ShopClient.unique("key") + "-";
        long start = System.nanoTime();
        long end = start + (long) (seconds * 1e9);
        long due = start;

        while (due < end || answers.size() < sent) {
            for (long now = System.nanoTime(); due < end && due <= now; ) {
                if (hasIdleConnection()) {
                    String token = credentials.buyerTokens().get(random.nextInt(Credentials.BUYERS));
                    idle.pop()
                            .send(
                                    head + sent++ + "\r\nAuthorization: Bearer " + token + "\r\n\r\n" + order.body(),
                                    due);
                } else if (!impatient) {
                    break;
                }
                due += (long) (random.nextExponential() * 1e9 / perSecond);
            }
            selector.select(1);
            for (SelectionKey ready : selector.selectedKeys()) {
                ((Connection) ready.attachment()).read();
            }
            selector.selectedKeys().clear();
            assertThat(System.nanoTime() - end)
                    .as("the wait for the last answers")
                    .isLessThan(PATIENCE_NANOS);
        }
        return new Answers((System.nanoTime() - start) / 1e9, answers);
    }

    private static String headOf(Load.Request request) {
        return "%s %s HTTP/1.1\r\nHost: shop\r\nContent-Type: application/json\r\nContent-Length: %d\r\n"
                .formatted(request.method(), request.path(), request.body().length());
    }

    private boolean hasIdleConnection() throws IOException {
        if (idle.isEmpty() && selector.keys().size() < maxConnections) {
            idle.push(new Connection());
        }
        return !idle.isEmpty();
    }

    private void close() throws IOException {
        for (SelectionKey key : List.copyOf(selector.keys())) {
            key.channel().close();
        }
        selector.close();
    }

    private final class Connection {
        private final SocketChannel channel = SocketChannel.open(server);
        private String received = "";
        private long due;

        Connection() throws IOException {
            channel.configureBlocking(false).register(selector, SelectionKey.OP_READ, this);
        }

        void send(String request, long dueAt) throws IOException {
            due = dueAt;
            if (channel.write(ByteBuffer.wrap(request.getBytes(ISO_8859_1))) < request.length()) {
                throw new IOException("A request does not fit an empty socket");
            }
        }

        void read() throws IOException {
            int length = channel.read(buffer.clear());
            if (length < 0) {
                throw new IOException("The shop closed a connection, after: " + received);
            }
            received += new String(buffer.array(), 0, length, ISO_8859_1);
            if (isWhole(received)) {
                int status = Integer.parseInt(received, "HTTP/1.1 ".length(), "HTTP/1.1 200".length(), 10);
                boolean busy = status == 503 && received.contains("\"BUSY\"");
                answers.add(new Answers.Timed(status, busy, (System.nanoTime() - due) / 1e6));
                String answer = received;
                received = "";
                if (status == 201 && payerToken.isPresent()) {
                    pay(answer);
                } else {
                    idle.push(this);
                }
            }
        }

        private void pay(String order) throws IOException {
            int id = order.indexOf("\"id\":\"") + 6;
            var payment = Checkouts.payment(order.substring(id, order.indexOf('"', id)));
            sent++;
            send(
                    headOf(payment) + "Authorization: Bearer " + payerToken.orElseThrow() + "\r\n\r\n" + payment.body(),
                    System.nanoTime());
        }
    }

    private static boolean isWhole(String answer) {
        int body = answer.indexOf("\r\n\r\n") + 4;
        if (body < 4) {
            return false;
        }
        int header = answer.lastIndexOf("ength: ", body);
        if (header < 0) {
            return answer.endsWith("\r\n0\r\n\r\n");
        }
        return answer.length() - body == Integer.parseInt(answer, header + 7, answer.indexOf('\r', header), 10);
    }
}
