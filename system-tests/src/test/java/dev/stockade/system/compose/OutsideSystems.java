package dev.stockade.system.compose;

import static java.nio.file.StandardOpenOption.APPEND;

import dev.stockade.launcher.process.Commands;
import dev.stockade.system.Postbox;
import dev.stockade.system.SlowLink;
import dev.stockade.system.stripe.StripeStandIn;
import java.io.IOException;
import java.net.InetAddress;
import java.nio.file.Files;
import java.security.GeneralSecurityException;
import java.security.KeyStore;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import javax.net.ssl.KeyManagerFactory;
import javax.net.ssl.SSLContext;

/** A mail server and Stripe's stand-in, which containers reach over TLS at this machine's address on Docker's bridge. */
final class OutsideSystems implements AutoCloseable {

    final Postbox postbox = new Postbox();
    final StripeStandIn stripe = new StripeStandIn();

    private final List<SlowLink> links = new ArrayList<>();
    private final String address =
            Commands.run("docker", "network", "inspect", "bridge", "--format", "{{(index .IPAM.Config 0).Gateway}}");

    void connectTo(ComposeShop shop) throws IOException, GeneralSecurityException {
        SSLContext tls = trustedBy(shop);
        shop.set(stripe.settings("https://" + listen(tls, 0, stripe.port())));
        shop.set(Map.of(
                "STOCKADE_MAIL_URL",
                postbox.urlAt("smtps", listen(tls, 465, postbox.port())),
                "STOCKADE_MAIL_FROM",
                "orders@shop.example",
                "STOCKADE_ALERT_TO",
                "owner@shop.example"));
        stripe.sendEventsTo(shop.url());
    }

    private String listen(SSLContext tls, int port, int behind) throws IOException {
        var link = new SlowLink(
                tls.getServerSocketFactory().createServerSocket(port, 128, InetAddress.getByName(address)));
        link.leadTo(() -> behind);
        links.add(link);
        return address + ":" + link.port();
    }

    private SSLContext trustedBy(ComposeShop shop) throws IOException, GeneralSecurityException {
        String password = UUID.randomUUID().toString();
        String keytool =
                "cd infra/compose; " + Commands.jdkTool("keytool") + " -keystore drill.p12 -storepass " + password;
        shop.run(keytool + " -genkeypair -keyalg EC -dname CN=drill -ext san=ip:" + address);
        shop.run(keytool + " -exportcert -rfc -file drill.pem; chmod a+r drill.*");
        Files.writeString(shop.file("compose.override.yaml"), """
                  order-service:
                    volumes: ["./drill.p12:/drill.p12:ro"]
                    environment:
                      JDK_JAVA_OPTIONS: -Djavax.net.ssl.trustStore=/drill.p12 -Djavax.net.ssl.trustStorePassword=%s
                  alertmanager:
                    volumes: ["./drill.pem:/drill.pem:ro"]
                    environment: { SSL_CERT_FILE: /drill.pem }
                """.formatted(password), APPEND);
        var keys = KeyManagerFactory.getInstance("PKIX");
        keys.init(
                KeyStore.getInstance(shop.file("drill.p12").toFile(), password.toCharArray()), password.toCharArray());
        var tls = SSLContext.getInstance("TLS");
        tls.init(keys.getKeyManagers(), null, null);
        return tls;
    }

    @Override
    public void close() {
        links.forEach(SlowLink::close);
        postbox.close();
        stripe.close();
    }
}
