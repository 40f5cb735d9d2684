package dev.stockade.inventory.presale;

import dev.stockade.inventory.catalog.Sale;
import dev.stockade.inventory.catalog.Sales;
import dev.stockade.inventory.membership.Members;
import dev.stockade.inventory.stock.BuyerUnits.Account;
import dev.stockade.inventory.stock.Transactions;
import dev.stockade.inventory.waitingroom.MemberRanks;
import dev.stockade.support.ErrorCode;
import dev.stockade.support.Refusal;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.stream.Collectors;
import org.springframework.stereotype.Component;

/** Redeems a batch of codes in one transaction. The sales' gates for entry make uses exact across instances. */
@Component
class Redemptions {

    record Request(Account account, Codes.Key code) {}

    private static final int MAX_WRONG_TRIES = 10;

    private static final Refusal BAD_CODE =
            ErrorCode.BAD_CODE.because("The sale has no such code, or it has been used up.");
    private static final Refusal ENOUGH_TRIES = ErrorCode.RATE_LIMITED.because("You have tried " + MAX_WRONG_TRIES
            + " wrong codes in this sale. Try again an hour after the first of them.");

    private final Sales sales;
    private final Codes codes;
    private final Members members;
    private final WrongCodes wrongCodes;
    private final MemberRanks ranks;
    private final Transactions transactions;

    Redemptions(
            Sales sales,
            Codes codes,
            Members members,
            WrongCodes wrongCodes,
            MemberRanks ranks,
            Transactions transactions) {
        this.sales = sales;
        this.codes = codes;
        this.members = members;
        this.wrongCodes = wrongCodes;
        this.ranks = ranks;
        this.transactions = transactions;
    }

    /** For each request, in their order, why it was refused. */
    List<Optional<Refusal>> redeem(List<Request> requests) {
        return transactions.run(() -> new Round(requests).run());
    }

    /** One attempt: what it has read under its locks, and what it will write. */
    private final class Round {

        private final List<Request> requests;
        private final Map<String, Sale> rules;
        private final Map<Codes.Key, Code> known;
        private final Map<Account, String> redeemed;
        private final Map<Account, Integer> earlierTries;
        private final Map<Account, String> newMembers = new LinkedHashMap<>();
        private final Map<Codes.Key, Integer> newUses = new HashMap<>();
        private final Map<Account, Integer> tries = new HashMap<>();

        Round(List<Request> requests) {
            var saleKeys = requests.stream()
                    .map(request -> request.account().saleKey())
                    .collect(Collectors.toSet());
            var buyerIds = requests.stream()
                    .map(request -> request.account().buyerId())
                    .toList();
            members.lockEntry(saleKeys);

            this.requests = requests;
            this.rules = sales.byKey(saleKeys);
            this.known = codes.byKey(requests.stream().map(Request::code).collect(Collectors.toSet()));
            this.redeemed = members.of(saleKeys, buyerIds);
            this.earlierTries = wrongCodes.of(saleKeys, buyerIds);
        }

        List<Optional<Refusal>> run() {
            var refusals = requests.stream().map(this::consider).toList();
            if (!tries.isEmpty()) {
                wrongCodes.store(tries);
            }
            if (!newMembers.isEmpty()) {
                codes.use(newUses);
                members.add(newMembers);
                // Last, since it may lock a product that buyers are ordering.
                ranks.promote(newMembers.keySet());
            }
            return refusals;
        }

        private Optional<Refusal> consider(Request request) {
            Account account = request.account();
            Sale sale = rules.get(account.saleKey());
            if (sale == null || !sale.isShown()) {
                return Optional.of(Refusal.unknownSale(account.saleKey()));
            }
            String own = newMembers.getOrDefault(account, redeemed.get(account));
            if (request.code().codeKey().equals(own)) {
                return Optional.empty();
            }
            int wrong = tries.getOrDefault(account, earlierTries.getOrDefault(account, 0));
            if (wrong >= MAX_WRONG_TRIES) {
                return Optional.of(ENOUGH_TRIES);
            }
            Code code = known.get(request.code());
            if (code == null || code.used() + newUses.getOrDefault(request.code(), 0) >= code.uses()) {
                tries.put(account, wrong + 1);
                return Optional.of(BAD_CODE);
            }
            // A member's second code is left for someone else.
            if (own == null) {
                newMembers.put(account, request.code().codeKey());
                newUses.merge(request.code(), 1, Integer::sum);
            }
            return Optional.empty();
        }
    }
}
