package dev.stockade.launcher;

import dev.stockade.launcher.process.Ports;
import dev.stockade.launcher.store.Database;
import java.util.HashMap;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.stream.Collectors;

/** Gives each service the addresses and secrets that it needs, and no others. */
record Wiring(
        List<Instance> instances, Secrets secrets, Database orders, Database inventory, Map<String, String> redis) {

    /** By the words that Spring reads as true. */
    static boolean isSandbox(Map<String, String> inherited) {
        return inherited.getOrDefault("STOCKADE_SANDBOX", "true").strip().matches("(?i)true|on|yes|1");
    }

    /** Anyone can read a process's arguments, so settings travel in its environment. */
    Map<String, String> environment(Instance instance, Map<String, String> inherited) {
        var environment = new HashMap<>(inherited);
        // A shell that is set up for another Spring application must not point the sandbox at that one's stores.
        environment.keySet().removeIf(name -> name.matches("(SPRING|SERVER|MANAGEMENT)_.*"));
        environment.putIfAbsent("STOCKADE_SANDBOX", "true");
        environment.putIfAbsent("STOCKADE_PUBLIC_URL", urls(Service.GATEWAY));
        properties(instance)
                .forEach((name, value) ->
                        environment.put(name.toUpperCase(Locale.ROOT).replaceAll("[.-]", "_"), value));
        return environment;
    }

    private Map<String, String> properties(Instance instance) {
        var properties = new HashMap<>(Map.of(
                "server.address", Ports.LOOPBACK,
                "server.port", Integer.toString(instance.port()),
                "management.server.address", Ports.LOOPBACK,
                "management.server.port", Integer.toString(instance.managementPort()),
                "stockade.internal-token", secrets.internalToken(),
                "stockade.services.cart", urls(Service.CART_SERVICE),
                "stockade.services.order", urls(Service.ORDER_SERVICE),
                "stockade.services.inventory", urls(Service.INVENTORY_SERVICE)));
        switch (instance.service()) {
            case GATEWAY -> {
                properties.put("stockade.operator-token", secrets.operatorToken());
                properties.put("stockade.token-secret", secrets.tokenSecret());
            }
            case CART_SERVICE -> properties.putAll(redis);
            case ORDER_SERVICE -> properties.putAll(orders.springProperties());
            case INVENTORY_SERVICE -> {
                properties.putAll(inventory.springProperties());
                properties.putAll(redis);
            }
        }
        return properties;
    }

    private String urls(Service service) {
        return instances.stream()
                .filter(instance -> instance.service() == service)
                .map(Instance::url)
                .collect(Collectors.joining(","));
    }
}
