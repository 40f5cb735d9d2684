package dev.stockade.launcher.store;

import static java.nio.charset.StandardCharsets.UTF_8;

import dev.stockade.launcher.process.Ports;
import java.io.BufferedInputStream;
import java.io.ByteArrayOutputStream;
import java.io.EOFException;
import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import java.net.Socket;
import java.util.StringJoiner;
import javax.net.SocketFactory;

/**
 * Sends one command to one Redis process. It is not a client library because this module is on the class path of the
 * services' tests, where Spring Boot would configure any library that it found.
 */
public record RedisClient(SocketFactory sockets, int port, String password) {

    private static final int TIMEOUT_MILLIS = 10_000;

    /** The reply as text: an array's elements one to a line, nil as the empty string. An error reply is thrown. */
    public String call(String... command) {
        try (Socket socket = sockets.createSocket(Ports.LOOPBACK, port)) {
            socket.setSoTimeout(TIMEOUT_MILLIS);
            socket.getOutputStream().write((request("AUTH", password) + request(command)).getBytes(UTF_8));
            var in = new BufferedInputStream(socket.getInputStream());
            reply(in);
            return reply(in);
        } catch (IOException e) {
            throw new UncheckedIOException("Redis on port %d, %s: %s".formatted(port, command[0], e.getMessage()), e);
        }
    }

    private static String request(String... words) {
        var request = new StringBuilder("*" + words.length + "\r\n");
        for (String word : words) {
            request.append("$" + word.getBytes(UTF_8).length + "\r\n" + word + "\r\n");
        }
        return request.toString();
    }

    private static String reply(InputStream in) throws IOException {
        int type = in.read();
        String header = line(in);
        return switch (type) {
            case '-' -> throw new IOException(header);
            case '$' ->
                header.equals("-1") ? "" : new String(in.readNBytes(Integer.parseInt(header)), UTF_8) + line(in);
            case '*' -> {
                var elements = new StringJoiner("\n");
                for (int left = Integer.parseInt(header); left > 0; left--) {
                    elements.add(reply(in));
                }
                yield elements.toString();
            }
            default -> header;
        };
    }

    private static String line(InputStream in) throws IOException {
        var line = new ByteArrayOutputStream();
        for (int next = in.read(); next != '\n'; next = in.read()) {
            if (next < 0) {
                throw new EOFException("the connection was closed");
            }
            line.write(next);
        }
        return line.toString(UTF_8).stripTrailing();
    }
}
