package dev.stockade.order.signin;

import dev.stockade.support.Inputs;
import dev.stockade.support.servlet.Actor;
import dev.stockade.support.sql.ChangeLog;
import org.springframework.jdbc.core.simple.JdbcClient;
import org.springframework.transaction.support.TransactionTemplate;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.PutMapping;
import org.springframework.web.bind.annotation.RequestBody;
import org.springframework.web.bind.annotation.RestController;

/** Whether asking for a code takes a solved challenge. */
@RestController
record SignInRules(JdbcClient jdbc, ChangeLog log, TransactionTemplate transaction) {

    record Rules(Boolean challenge) {

        Rules {
            Inputs.required("challenge", challenge);
        }
    }

    @GetMapping("/api/admin/sign-in-rules")
    Rules read() {
        return new Rules(jdbc.sql("select challenge from sign_in_rules where only_row")
                .query(Boolean.class)
                .single());
    }

    @PutMapping("/api/admin/sign-in-rules")
    Rules change(@RequestBody Rules rules, Actor actor) {
        transaction.executeWithoutResult(status -> {
            if (jdbc.sql("update sign_in_rules set challenge = :on where only_row and challenge <> :on")
                            .param("on", rules.challenge())
                            .update()
                    == 1) {
                log.record(actor, "rules.changed", "sign-in", rules);
            }
        });
        return rules;
    }
}
