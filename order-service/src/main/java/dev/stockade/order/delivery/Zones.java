package dev.stockade.order.delivery;

import com.fasterxml.jackson.annotation.JsonIgnore;
import com.fasterxml.jackson.annotation.JsonUnwrapped;
import dev.stockade.support.ErrorCode;
import dev.stockade.support.Inputs;
import java.util.List;
import java.util.Optional;
import org.springframework.jdbc.core.simple.JdbcClient;
import org.springframework.stereotype.Repository;
import tools.jackson.databind.json.JsonMapper;

/** The shipping zones. There are few, so they are read whole. */
@Repository
public record Zones(JdbcClient jdbc, JsonMapper json) {
    record Stored(
            String id, @JsonUnwrapped Zone zone, @JsonIgnore long editVersion) {}

    private static final int MAX_ZONES = 100;
    private static final int MAX_REGIONS = 1000;

    /** By id. */
    List<Stored> all() {
        return jdbc.sql("select id, details, edit_version from shipping_zone where key > '' order by key")
                .query((row, n) ->
                        new Stored(row.getString(1), json.readValue(row.getString(2), Zone.class), row.getLong(3)))
                .list();
    }

    public List<String> regions() {
        return jdbc.sql(
                        "select region from shipping_zone, jsonb_array_elements_text(details -> 'regions') region where key > '' order by 1")
                .query((row, n) -> row.getString(1))
                .list();
    }

    Optional<Stored> find(String id) {
        return all().stream().filter(stored -> stored.id().equalsIgnoreCase(id)).findAny();
    }

    Stored get(String id) {
        return find(Inputs.id("id", id))
                .orElseThrow(() -> ErrorCode.UNKNOWN_ZONE.raise("There is no shipping zone " + id + "."));
    }

    /** Makes edits take turns until the transaction ends, so that no region gets into two zones. */
    void takeTurn() {
        jdbc.sql("lock table shipping_zone in exclusive mode").update();
    }

    void store(String id, Zone zone) {
        var others =
                all().stream().filter(other -> !other.id().equalsIgnoreCase(id)).toList();
        for (Stored other : others) {
            for (String region : zone.regions()) {
                if (other.zone().regions().contains(region)) {
                    throw ErrorCode.ALREADY_EXISTS.raise(
                            region + " is in the zone " + other.id() + " already. Take it out of that one first.");
                }
            }
        }
        Inputs.within("The number of zones", others.size() + 1, 1, MAX_ZONES);
        Inputs.within(
                "The number of regions in all zones",
                zone.regions().size()
                        + others.stream()
                                .mapToInt(other -> other.zone().regions().size())
                                .sum(),
                1,
                MAX_REGIONS);
        jdbc.sql("""
                        insert into shipping_zone as z (key, id, details) values (?, ?, ?::jsonb)
                        on conflict (key) do update set details = excluded.details, edit_version = z.edit_version + 1
                        """)
                .params(Inputs.keyOf(id), id, json.writeValueAsString(zone))
                .update();
    }

    void delete(String id) {
        jdbc.sql("delete from shipping_zone where key = ?")
                .param(Inputs.keyOf(id))
                .update();
    }
}
