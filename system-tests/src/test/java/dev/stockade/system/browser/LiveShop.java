package dev.stockade.system.browser;

import dev.stockade.launcher.process.Child;
import dev.stockade.launcher.process.Commands;
import dev.stockade.launcher.process.Ports;
import dev.stockade.system.RunningShop;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.SecureRandom;
import java.util.ArrayList;
import java.util.Base64;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.UUID;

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
        backEnd = start(Commands.jdkTool("java"), "BackEnd.java", backEndUrl);
    }

    List<String> backEndOutput() throws IOException {
        return Files.readAllLines(backEnd.log());
    }

    @Override
    public void close() {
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
