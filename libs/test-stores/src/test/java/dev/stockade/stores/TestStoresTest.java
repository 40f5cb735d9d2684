package dev.stockade.stores;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import dev.stockade.launcher.store.Database;
import dev.stockade.launcher.store.RedisClient;
import java.sql.SQLException;
import javax.net.SocketFactory;
import org.junit.jupiter.api.Test;

class TestStoresTest {

    @Test
    void eachDatabaseIsEmptyAndSeparate() throws SQLException {
        Database first = TestPostgres.shared().newDatabase();
        Database second = TestPostgres.shared().newDatabase();

        first.execute("create schema shop; create table shop.things (id int)");

        assertThatThrownBy(() -> second.execute("select * from shop.things")).hasMessageContaining("does not exist");
    }

    @Test
    void redisTakesItsPasswordOnly() {
        TestRedis redis = TestRedis.shared();
        var sockets = SocketFactory.getDefault();

        assertThat(new RedisClient(sockets, redis.port(), redis.password()).call("PING"))
                .isEqualTo("PONG");
        assertThatThrownBy(() -> new RedisClient(sockets, redis.port(), "guess").call("PING"))
                .hasMessageContaining("WRONGPASS");
    }
}
