package dev.stockade.launcher;

import dev.stockade.launcher.process.Ports;
import java.io.IOException;
import java.net.HttpURLConnection;
import java.net.Proxy;
import java.net.URI;
import java.util.ArrayList;
import java.util.List;

/** Where one process of a service listens. */
record Instance(Service service, int number, int port, int managementPort) {

    private static final int TIMEOUT_MILLIS = 5_000;

    static List<Instance> plan(Options options) {
        List<Instance> instances = new ArrayList<>();
        instances.add(new Instance(Service.GATEWAY, 1, options.port, Ports.free()));
        instances.add(new Instance(Service.CART_SERVICE, 1, Ports.free(), Ports.free()));
        for (Service service : List.of(Service.ORDER_SERVICE, Service.INVENTORY_SERVICE)) {
            for (int number = 1; number <= options.instances; number++) {
                instances.add(new Instance(service, number, Ports.free(), Ports.free()));
            }
        }
        return instances;
    }

    String label() {
        return service.module() + "-" + number;
    }

    String url() {
        return "http://" + Ports.LOOPBACK + ":" + port;
    }

    boolean isReady() throws IOException {
        var readiness = URI.create("http://" + Ports.LOOPBACK + ":" + managementPort + "/actuator/health/readiness");
        var connection = (HttpURLConnection) readiness.toURL().openConnection(Proxy.NO_PROXY);
        connection.setConnectTimeout(TIMEOUT_MILLIS);
        connection.setReadTimeout(TIMEOUT_MILLIS);
        try {
            return connection.getResponseCode() == HttpURLConnection.HTTP_OK;
        } finally {
            connection.disconnect();
        }
    }
}
