package dev.stockade.system.faults.nemesis;

import dev.stockade.launcher.process.Ports;
import dev.stockade.system.RunningShop;
import dev.stockade.system.SlowLink;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.List;
import java.util.Map;
import java.util.concurrent.atomic.AtomicInteger;
import java.util.stream.Stream;

/** The links by which a shop's processes reach PostgreSQL, its standby and one another. */
record Network(
        SlowLink toPostgres, SlowLink toStandby, Map<String, List<SlowLink>> toServices, AtomicInteger standbyPort)
        implements AutoCloseable {

    static Network open() {
        try {
            var network = new Network(
                    new SlowLink(),
                    new SlowLink(),
                    Map.of(
                            "order",
                            List.of(new SlowLink(), new SlowLink()),
                            "inventory",
                            List.of(new SlowLink(), new SlowLink())),
                    new AtomicInteger(Ports.free()));
            network.toStandby.leadTo(network.standbyPort::get);
            return network;
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }

    RunningShop.Builder connect(RunningShop.Builder shop) {
        toServices.forEach(shop::serviceLinks);
        return shop.databaseLink(toPostgres)
                .javaOptions("-Dspring.datasource.url=jdbc:postgresql://%1$s:%2$d,%1$s:%3$d/stockade"
                        .formatted(Ports.LOOPBACK, toPostgres.port(), toStandby.port()));
    }

    @Override
    public void close() {
        Stream.concat(
                        Stream.of(toPostgres, toStandby),
                        toServices.values().stream().flatMap(List::stream))
                .forEach(SlowLink::close);
    }
}
