package dev.stockade.inventory.brand;

import org.springframework.jdbc.core.simple.JdbcClient;
import org.springframework.stereotype.Repository;
import tools.jackson.databind.json.JsonMapper;

/** The shop's one brand. */
@Repository
public record Brands(JdbcClient jdbc, JsonMapper json) {
    public record Stored(Brand brand, long editVersion) {}

    public Stored get() {
        return select("");
    }

    Stored lock() {
        return select("for update");
    }

    public void update(Brand brand) {
        jdbc.sql("update brand set details = ?::json, edit_version = edit_version + 1 where only_row")
                .param(json.writeValueAsString(brand))
                .update();
    }

    private Stored select(String lock) {
        return jdbc.sql("select details, edit_version from brand where only_row " + lock)
                .query((row, n) -> new Stored(json.readValue(row.getString(1), Brand.class), row.getLong(2)))
                .single();
    }
}
