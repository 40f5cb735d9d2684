package dev.stockade.order.account;

import static java.util.Objects.requireNonNullElse;

import dev.stockade.support.sql.Sql;
import java.util.Collection;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.regex.Pattern;
import java.util.stream.Collectors;
import org.jspecify.annotations.Nullable;
import org.springframework.jdbc.core.simple.JdbcClient;
import org.springframework.stereotype.Repository;

/** The buyers who can be written to: those who sign in by e-mail, and those who have given an address. */
@Repository
public record Accounts(JdbcClient jdbc) {
    /** {@code email} is the one that the buyer signs in with. */
    public record Account(
            String buyerId,
            @Nullable String email,
            @Nullable String language) {}

    private static final Pattern LANGUAGE = Pattern.compile("(?:^|,)\\s*(en|zh)\\b", Pattern.CASE_INSENSITIVE);

    /** The first in an Accept-Language header that mail is written in. */
    public static @Nullable String languageOf(@Nullable String header) {
        var found = LANGUAGE.matcher(requireNonNullElse(header, ""));
        return found.find() ? found.group(1).toLowerCase(Locale.ROOT) : null;
    }

    public Optional<Account> find(String buyerId) {
        return Optional.ofNullable(of(List.of(buyerId)).get(buyerId));
    }

    public Map<String, Account> of(Collection<String> buyerIds) {
        return jdbc
                .sql("select * from account where buyer_id = any(?::text[])")
                .param(Sql.array(buyerIds))
                .query(Account.class)
                .list()
                .stream()
                .collect(Collectors.toMap(Account::buyerId, account -> account));
    }

    /** Of those among them who sign in by e-mail. */
    public Map<String, String> emailsOf(Collection<String> buyerIds) {
        return jdbc.sql("select buyer_id, email from account where buyer_id = any(?::text[]) and email is not null")
                .param(Sql.array(buyerIds))
                .query(Sql.toMap((row, n) -> row.getString(1), (row, n) -> row.getString(2)));
    }

    /** The ids of some who sign in with this address, or with a spelling of it. */
    public List<String> sharingMailbox(String email, int most) {
        return jdbc.sql("select buyer_id from account where likely_mailbox(email) = likely_mailbox(?) limit ?")
                .params(email, most)
                .query((row, n) -> row.getString(1))
                .list();
    }

    public boolean exist() {
        return jdbc.sql("select min(buyer_id) is not null from account")
                .query(Boolean.class)
                .single();
    }

    public void noteLanguage(String buyerId, @Nullable String language) {
        store(new Account(buyerId, null, language));
    }

    /** What is null stays as it was. */
    public void store(Account account) {
        jdbc.sql("""
                        insert into account as a values (?, ?, ?) on conflict (buyer_id) do update
                        set email = coalesce(excluded.email, a.email), language = coalesce(excluded.language, a.language)
                        """)
                .param(account.buyerId())
                .param(account.email())
                .param(account.language())
                .update();
    }
}
