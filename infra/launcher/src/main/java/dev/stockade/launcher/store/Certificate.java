package dev.stockade.launcher.store;

import dev.stockade.launcher.process.Commands;
import dev.stockade.launcher.process.Folders;
import dev.stockade.launcher.process.LaunchException;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.GeneralSecurityException;
import java.security.KeyStore;
import java.util.ArrayList;
import java.util.Base64;
import java.util.List;
import java.util.UUID;
import javax.net.SocketFactory;
import javax.net.ssl.SSLContext;
import javax.net.ssl.TrustManagerFactory;

/** A new self-signed certificate for loopback, as PEM files, with sockets that trust it. */
record Certificate(Path file, Path keyFile, SocketFactory sockets) {

    private static final String KEYTOOL_OPTIONS = "-genkeypair -alias redis -keyalg EC -groupname secp256r1"
            + " -dname CN=localhost -ext san=ip:127.0.0.1,dns:localhost -validity 365 -storepass:env PASSWORD -keystore";

    static Certificate create(Path folder) throws IOException {
        Path storeFile = folder.resolve("keys.p12");
        String password = UUID.randomUUID().toString();
        var command = new ArrayList<>(List.of(Commands.jdkTool("keytool")));
        command.addAll(List.of(KEYTOOL_OPTIONS.split(" ")));
        command.add(storeFile.toString());
        var keytool = new ProcessBuilder(command);
        keytool.environment().put("PASSWORD", password);
        Commands.run(keytool);
        try {
            var store = KeyStore.getInstance(storeFile.toFile(), password.toCharArray());
            var trust = TrustManagerFactory.getInstance(TrustManagerFactory.getDefaultAlgorithm());
            trust.init(store);
            var tls = SSLContext.getInstance("TLS");
            tls.init(null, trust.getTrustManagers(), null);
            byte[] key = store.getKey("redis", password.toCharArray()).getEncoded();
            return new Certificate(
                    pem(
                            folder.resolve("certificate.pem"),
                            "CERTIFICATE",
                            store.getCertificate("redis").getEncoded()),
                    pem(folder.resolve("key.pem"), "PRIVATE KEY", key),
                    tls.getSocketFactory());
        } catch (GeneralSecurityException e) {
            throw new LaunchException("Could not make a certificate for Redis: " + e.getMessage(), e);
        } finally {
            Files.delete(storeFile);
        }
    }

    private static Path pem(Path file, String label, byte[] der) throws IOException {
        String body = Base64.getMimeEncoder(64, new byte[] {'\n'}).encodeToString(der);
        Folders.writePrivate(file, "-----BEGIN %1$s-----\n%2$s\n-----END %1$s-----\n".formatted(label, body));
        return file;
    }
}
