package dev.stockade.inventory.waitingroom;

import dev.stockade.inventory.catalog.Sale;
import java.util.random.RandomGenerator;

/**
 * Gives out a sale's ranks. From the front: the members' draw, members who came later, the public's draw, and from the sale's
 * {@code rankFloor} on, everyone who came later. Touches no store.
 */
final class Draw {

    /** With {@code arrives}, the next number of the sequence of arrivals is still to be added. */
    record Rank(long value, boolean arrives) {}

    /** The public's draw has this many ranks below the floor, and the members as many again below those. */
    static final long SPAN = Sale.RANKS_PER_OPENING / 4;

    /** Past this many presales that were begun and put off, the later ones share a draw. */
    private static final int ROUNDS = 32;

    private static final long MEMBERS_SPAN = SPAN / ROUNDS / 2;

    private Draw() {}

    /** For a buyer who is new to the queue, or new as a member. */
    static Rank first(Sale sale, boolean member, RandomGenerator random) {
        Rank back = back(sale, member);
        return sale.hasOpenedFor(member)
                ? back
                : new Rank(back.value() - 1 - random.nextLong(member ? MEMBERS_SPAN : SPAN), false);
    }

    static Rank back(Sale sale, boolean member) {
        if (!member || sale.hasOpenedFor(false)) {
            return new Rank(sale.rankFloor(), true);
        }
        int round = Math.min(sale.presaleRound(), ROUNDS - 1);
        return new Rank(sale.rankFloor() - 2 * SPAN + (2L * round + 1) * MEMBERS_SPAN, true);
    }
}
