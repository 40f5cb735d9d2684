package dev.stockade.order.signin;

import static java.nio.charset.StandardCharsets.UTF_8;
import static java.util.Objects.requireNonNullElse;

import dev.stockade.contracts.SignIn;
import dev.stockade.order.access.Staff;
import dev.stockade.order.account.Accounts;
import dev.stockade.order.account.SignInSecrets;
import dev.stockade.order.mail.Letter;
import dev.stockade.order.mail.Mail;
import dev.stockade.order.mail.MailQueue;
import dev.stockade.order.shop.Shop;
import dev.stockade.support.Digests;
import dev.stockade.support.ErrorCode;
import dev.stockade.support.Mailbox;
import dev.stockade.support.Refusal;
import dev.stockade.support.ShopClock;
import java.security.MessageDigest;
import java.text.Normalizer;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.UUID;
import org.jspecify.annotations.Nullable;
import org.springframework.jdbc.core.simple.JdbcClient;
import org.springframework.stereotype.Repository;
import org.springframework.transaction.annotation.Transactional;

/**
 * Requests for a code, and their use. A stranger cannot lock a buyer out: tries count against one request, no request cancels
 * another, and each that a stranger makes puts a working link in the buyer's own mailbox.
 */
@Repository
@Transactional
class SignInRequests {
    private static final int MAX_TRIES = 5;

    /** These count only requests that have not been used, so that a crowd behind one address can all sign in. */
    private static final int MAX_FOR_AN_ADDRESS = 10;

    private static final int MAX_FOR_A_MAILBOX_BY_A_CALLER = 5;
    private static final int MAX_BY_A_CALLER = 100;

    private static final Refusal ENOUGH_MAIL = ErrorCode.RATE_LIMITED.because(
            "Several codes have been sent to this mailbox in the last hour. Open the link in the latest mail, or try again later.");
    private static final Refusal ENOUGH_REQUESTS = ErrorCode.RATE_LIMITED.because(
            "Too many codes have been asked for from your network. Try again in a few minutes.");

    private record Unused(int forAddress, int forMailbox, int byCaller) {}

    private record Request(
            String buyerId,
            String email,
            @Nullable String language,
            int tries,
            @Nullable String usedWith,
            boolean codeIsFresh) {}

    private final JdbcClient jdbc;
    private final Accounts accounts;
    private final SignInSecrets secrets;
    private final MailQueue mail;
    private final Shop shop;
    private final Staff staff;

    SignInRequests(JdbcClient jdbc, Accounts accounts, SignInSecrets secrets, MailQueue mail, Shop shop, Staff staff) {
        this.jdbc = jdbc;
        this.accounts = accounts;
        this.secrets = secrets;
        this.mail = mail;
        this.shop = shop;
        this.staff = staff;
    }

    SignIn.Requested open(SignIn.Request request) {
        String key = shop.key();
        String address = request.email().toLowerCase(Locale.ROOT);
        boolean forStaff = request.audience() == SignIn.Audience.STAFF;
        String buyerId = forStaff
                ? "staff-" + Digests.hex(key, "staff", address)
                : "mail-" + Digests.hex(key, "buyer", Mailbox.of(address));
        // Without a +tag and dots, with which one caller could reach a mailbox under any number of addresses.
        String mailbox = Digests.hex(key, address.replaceAll("\\+.*(?=@)|\\.(?=.*@)", ""));
        String caller = Digests.hex(key, request.caller());
        jdbc.sql("select pg_advisory_xact_lock(hashtext(?))").param(mailbox).query(row -> {});
        var names = Map.of(
                "buyer",
                buyerId,
                "mailbox",
                mailbox,
                "caller",
                caller,
                "link",
                SignInSecrets.LINK_LIFE.toString(),
                "code",
                SignInSecrets.CODE_LIFE.toString());
        Unused unused = jdbc.sql("""
                        select count(*) filter (where buyer_id = :buyer) as for_address,
                               count(*) filter (where caller = :caller and mailbox = :mailbox) as for_mailbox,
                               count(*) filter (where caller = :caller and at > now() - :code::interval) as by_caller
                        from sign_in_request
                        where (buyer_id = :buyer or caller = :caller) and used_with is null and at > now() - :link::interval
                        """).params(names).query(Unused.class).single();
        if (unused.forAddress() >= MAX_FOR_AN_ADDRESS || unused.forMailbox() >= MAX_FOR_A_MAILBOX_BY_A_CALLER) {
            return new SignIn.Requested(null, ENOUGH_MAIL);
        }
        if (unused.byCaller() >= MAX_BY_A_CALLER) {
            return new SignIn.Requested(null, ENOUGH_REQUESTS);
        }
        UUID id = UUID.randomUUID();
        String language = Accounts.languageOf(request.languages());
        jdbc.sql(
                        "insert into sign_in_request (id, buyer_id, email, language, mailbox, caller, audience) values (:id, :buyer, :email, :language, :mailbox, :caller, :audience)")
                .params(names)
                .param("id", id)
                .param("email", request.email())
                .param("language", language)
                .param("audience", request.audience().name())
                .update();
        // A stranger's request is stored and answered like any other, so that nobody learns who is on the staff.
        if (!forStaff || staff.find(address).isPresent()) {
            mail.add(List.of(new Mail(
                    "code " + id,
                    buyerId,
                    request.email(),
                    language,
                    new Letter.Code(id, request.audience()),
                    ShopClock.now().plus(SignInSecrets.LINK_LIFE))));
        }
        return new SignIn.Requested(id, null);
    }

    Optional<SignIn.Account> prove(SignIn.Proof proof) {
        UUID id = proof.requestId();
        return jdbc.sql(
                        "select *, at > now() - ?::interval as code_is_fresh from sign_in_request where id = ? and audience = ? and at > now() - ?::interval for update")
                .params(
                        SignInSecrets.CODE_LIFE.toString(),
                        id,
                        proof.audience().name(),
                        SignInSecrets.LINK_LIFE.toString())
                .query(Request.class)
                .optional()
                .filter(request -> accepts(request, proof))
                .flatMap(request -> proof.audience() == SignIn.Audience.STAFF
                        ? staff.find(request.email())
                                .map(person -> new SignIn.Account(person.id().toString(), person.email()))
                        : Optional.of(welcome(request)));
    }

    private SignIn.Account welcome(Request request) {
        accounts.store(new Accounts.Account(request.buyerId(), request.email(), request.language()));
        return new SignIn.Account(request.buyerId(), request.email());
    }

    void forgetOld() {
        jdbc.sql("delete from sign_in_request where at < now() - ?::interval")
                .param(SignInSecrets.LINK_LIFE.toString())
                .update();
    }

    private boolean accepts(Request request, SignIn.Proof proof) {
        UUID id = proof.requestId();
        String offered =
                Normalizer.normalize(proof.code(), Normalizer.Form.NFKC).replaceAll("[\\s-]", "");
        boolean isRight = isSame(offered, secrets.linkSecretOf(id))
                || (request.codeIsFresh()
                        && request.tries() < MAX_TRIES
                        && isSame(offered, secrets.codeOf(id, proof.audience())));
        if (!isRight) {
            jdbc.sql("update sign_in_request set tries = least(tries + 1, ?) where id = ?")
                    .params(MAX_TRIES, id)
                    .update();
            return false;
        }
        // Only the caller who used it, and lost the answer, can send the same key again.
        String key =
                Digests.hex(requireNonNullElse(proof.key(), UUID.randomUUID().toString()));
        return jdbc.sql(
                                "update sign_in_request set used_with = :key where id = :id and coalesce(used_with, :key) = :key")
                        .param("key", key)
                        .param("id", id)
                        .update()
                == 1;
    }

    private static boolean isSame(String offered, String secret) {
        return MessageDigest.isEqual(offered.getBytes(UTF_8), secret.getBytes(UTF_8));
    }
}
