package dev.stockade.gateway.reads;

import dev.stockade.support.Refusal;
import java.nio.ByteBuffer;

/** An answer that many callers can be given. */
sealed interface Answer {

    /** By {@link System#nanoTime}. */
    long staleAt();

    record Found(ByteBuffer json, long staleAt) implements Answer {}

    record Refused(Refusal refusal, long staleAt) implements Answer {}
}
