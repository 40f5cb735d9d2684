package dev.stockade.system.benchmark;

import java.util.List;
import java.util.function.Consumer;

/** Requests to send in turn, the status that counts as a success, and the check of the stores afterwards. */
record Load(String url, Sender sender, List<Request> requests, long most, int success, Consumer<Run> check) {

    enum Sender {
        BUYERS,
        /** The same buyers, with the passes that the load was prepared with. */
        BUYERS_WITH_PASSES,
        ONE_OTHER_BUYER,
        OTHER_BUYERS,
        OPERATOR,
        VISITOR,
        SERVICE
    }

    record Request(String method, String path, String body) {

        static Request get(String path) {
            return new Request("GET", path, "");
        }

        static Request post(String path, String body) {
            return new Request("POST", path, body);
        }
    }

    Load(String url, Sender sender, List<Request> requests, int success, Consumer<Run> check) {
        this(url, sender, requests, Integer.MAX_VALUE, success, check);
    }
}
