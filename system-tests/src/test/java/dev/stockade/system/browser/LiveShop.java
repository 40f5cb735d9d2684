package dev.stockade.system.browser;

import static java.nio.charset.StandardCharsets.UTF_8;

import com.sun.net.httpserver.HttpServer;
import dev.stockade.launcher.process.Child;
import dev.stockade.launcher.process.Commands;
import dev.stockade.launcher.process.Ports;
import dev.stockade.system.Answer;
import dev.stockade.system.RunningShop;
import java.io.IOException;
import java.net.InetAddress;
import java.net.InetSocketAddress;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.GeneralSecurityException;
import java.security.SecureRandom;
import java.util.ArrayList;
import java.util.Base64;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.UUID;
import javax.crypto.Mac;
import javax.crypto.spec.SecretKeySpec;

/** A shop outside sandbox mode with the example's provider and back end, set up as docs/going-live.md says. */
final class LiveShop implements AutoCloseable {

    final String providerUrl = "http://127.0.0.1:" + Ports.free();
    final String backEndUrl = "http://127.0.0.1:" + Ports.free();
    final RunningShop shop;

    private final Map<String, String> settings = new HashMap<>(Map.of(
            "STOCKADE_SANDBOX",
            "false",
            "STOCKADE_OIDC_ISSUER",
            providerUrl,
            "STOCKADE_OIDC_CLIENT_ID",
            "storefront",
            "STOCKADE_OIDC_CLIENT_SECRET",
            UUID.randomUUID().toString(),
            "STOCKADE_PAYMENT_PAGE_URL",
            backEndUrl + "/pay",
            "STOCKADE_WEBHOOKS_URLS",
            backEndUrl + "/webhooks",
            "STOCKADE_WEBHOOKS_SECRET",
            "whsec_" + Base64.getEncoder().encodeToString(new SecureRandom().generateSeed(32))));
    private final List<Child> children = new ArrayList<>();
    private Child backEnd;
    private HttpServer relay;
    private volatile boolean paymentReportsFail;

    LiveShop() {
        if (!Files.isDirectory(RunningShop.ROOT.resolve("web-ui/node_modules/oidc-provider"))) {
            throw new IllegalStateException("Run \"npm ci\" in web-ui: this test signs in at npm's oidc-provider.");
        }
        var builder = RunningShop.builder();
        settings.forEach(builder::environment);
        shop = builder.start();
    }

    void startTheExample() throws IOException {
        settings.put("STOCKADE_URL", shop.url());
        settings.put("SIGN_IN_KEY", newKey("sign-in"));
        settings.put("PAYMENTS_KEY", newKey("payments"));
        settings.put("FULFILMENT_KEY", newKey("fulfilment"));
        start("node", "provider.js", providerUrl);
        startRelay();
        backEnd = start(Commands.jdkTool("java"), "BackEnd.java", backEndUrl);
    }

    List<String> backEndOutput() throws IOException {
        return Files.readAllLines(backEnd.log());
    }

    void failPaymentReports(boolean fail) {
        paymentReportsFail = fail;
    }

    String signature(String content) throws GeneralSecurityException {
        var hmac = Mac.getInstance("HmacSHA256");
        hmac.init(new SecretKeySpec(
                Base64.getDecoder()
                        .decode(settings.get("STOCKADE_WEBHOOKS_SECRET").substring("whsec_".length())),
                "HmacSHA256"));
        return "v1," + Base64.getEncoder().encodeToString(hmac.doFinal(content.getBytes(UTF_8)));
    }

    /** The back end's way to the shop, as its HTTP proxy, so that the shop's address stays what buyers use. */
    private void startRelay() throws IOException {
        relay = HttpServer.create(new InetSocketAddress(InetAddress.getLoopbackAddress(), 0), 16);
        relay.createContext("/", call -> {
            try (call) {
                String target = call.getRequestURI().toString().replace(shop.url(), "");
                byte[] body = call.getRequestBody().readAllBytes();
                Answer answer = paymentReportsFail && target.endsWith("/payment")
                        ? new Answer(503, Map.of(), "{}")
                        : shop.client()
                                .visitor()
                                .withHeader(
                                        "Authorization",
                                        call.getRequestHeaders().getFirst("Authorization"))
                                .send(call.getRequestMethod(), target, body.length == 0 ? null : body);
                call.sendResponseHeaders(answer.status(), 0);
                call.getResponseBody().write(answer.text().getBytes(UTF_8));
            }
        });
        relay.start();
        settings.put(
                "JDK_JAVA_OPTIONS",
                "-Dhttp.proxyHost=127.0.0.1 -Dhttp.nonProxyHosts= -Dhttp.proxyPort="
                        + relay.getAddress().getPort());
    }

    @Override
    public void close() {
        if (relay != null) {
            relay.stop(0);
        }
        Child.stop(children);
        shop.close();
    }

    private String newKey(String scope) {
        var key = shop.client()
                .operator()
                .http()
                .post("/api/admin/keys", Map.of("name", scope, "scopes", List.of(scope)));
        return key.expect(201).get("token").asString();
    }

    private Child start(String program, String file, String url) throws IOException {
        var command = new ProcessBuilder(
                program, RunningShop.ROOT.resolve("docs/example").resolve(file).toString());
        command.environment().putAll(settings);
        command.environment().put("PORT", url.substring(url.lastIndexOf(':') + 1));
        Path log = shop.dataFolder().resolve("logs").resolve(file + ".log");
        var child = new Child(file, command, log, Child.Signals.USUAL);
        children.add(child);
        child.start();
        child.await("listen", () -> Files.readString(log).contains("Listening at"));
        return child;
    }
}
