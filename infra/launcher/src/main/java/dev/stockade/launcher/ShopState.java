package dev.stockade.launcher;

import com.fasterxml.jackson.annotation.JsonInclude;
import dev.stockade.launcher.process.Child;
import java.nio.file.Path;
import java.util.List;
import org.jspecify.annotations.Nullable;
import tools.jackson.databind.json.JsonMapper;

/** The contents of state.json, which exists while the shop is up. */
public record ShopState(String url, String operatorToken, List<Member> processes) {

    public static final String FILE = "state.json";

    /** A service has a management port; a store has a password, which for PostgreSQL is the superuser's. */
    @JsonInclude(JsonInclude.Include.NON_NULL)
    public record Member(
            String name,
            long pid,
            int port,
            @Nullable Integer managementPort,
            @Nullable String password,
            String log) {

        static Member of(Child child, int port, @Nullable Integer managementPort, @Nullable String password) {
            return new Member(
                    child.name(),
                    child.pid(),
                    port,
                    managementPort,
                    password,
                    child.log().toString());
        }
    }

    public static ShopState read(Path dataFolder) {
        return JsonMapper.shared().readValue(dataFolder.resolve(FILE), ShopState.class);
    }
}
