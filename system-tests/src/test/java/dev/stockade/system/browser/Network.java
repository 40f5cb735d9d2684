package dev.stockade.system.browser;

import java.nio.file.Path;

/** What becomes of a browser's calls to the API. It is arranged inside the page, so it holds in every tab and across reloads. */
enum Network {
    GOOD,
    /** Changes wait until the network is something else. */
    SLOW,
    /** Changes reach the shop, and their answers are lost. */
    LOSING_ANSWERS,
    DOWN,
    DOWN_AFTER_ONE_CHANGE,
    /** Any call may be late, never arrive, or lose its answer. */
    ERRATIC;

    static Path script(String name) {
        return Path.of("src/test/resources/browser", name);
    }
}
