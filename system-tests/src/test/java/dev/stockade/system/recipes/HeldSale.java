package dev.stockade.system.recipes;

import dev.stockade.launcher.ShopState.Member;
import dev.stockade.system.Debugger;
import java.util.concurrent.Callable;
import java.util.concurrent.ExecutionException;
import java.util.concurrent.FutureTask;

/** One request, which a debugger holds between two steps while the rest of its JVM runs on. */
final class HeldSale implements AutoCloseable {

    private static final String CHECKOUT = "dev.stockade.inventory.checkout.";

    /** Each is the entry of the method that takes the next step. */
    enum Moment {
        HAS_READ_THE_STOCK("dev.stockade.lock.RedisLocks.take"),
        HAS_LOCKED_AND_DEDUCTED(CHECKOUT + "Ledger.reserve"),
        HAS_COMMITTED(CHECKOUT + "Batch.outcomes");

        private final String method;

        Moment(String method) {
            this.method = method;
        }
    }

    private final Debugger debugger;
    private final FutureTask<String> outcome;

    HeldSale(Member inventory, Moment moment, Callable<String> sale) {
        debugger = new Debugger(inventory);
        outcome = new FutureTask<>(sale);
        debugger.holdBetween(CHECKOUT + "Reserver.reserve", moment.method, new Thread(outcome)::start);
    }

    void freezeJvm() {
        debugger.freezeJvm();
    }

    /** Lets the JVM and the request go on, and gives the request's outcome. */
    String finish() throws ExecutionException, InterruptedException {
        close();
        return outcome.get();
    }

    @Override
    public void close() {
        debugger.close();
    }
}
