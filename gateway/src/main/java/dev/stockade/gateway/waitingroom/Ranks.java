package dev.stockade.gateway.waitingroom;

import java.util.Arrays;

/** The ranks of those waiting for one product, sorted, so that a position is a binary search. Not thread-safe. */
final class Ranks {

    private long[] ranks = new long[16];
    private int size;

    void add(long rank) {
        if (size == ranks.length) {
            ranks = Arrays.copyOf(ranks, size * 2);
        }
        int at = ahead(rank);
        System.arraycopy(ranks, at, ranks, at + 1, size - at);
        ranks[at] = rank;
        size++;
    }

    /** The rank was added before. */
    void remove(long rank) {
        int at = ahead(rank);
        size--;
        System.arraycopy(ranks, at + 1, ranks, at, size - at);
    }

    int ahead(long rank) {
        int found = Arrays.binarySearch(ranks, 0, size, rank);
        return found >= 0 ? found : -found - 1;
    }
}
