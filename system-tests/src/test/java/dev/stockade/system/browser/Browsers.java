package dev.stockade.system.browser;

import com.microsoft.playwright.Browser;
import com.microsoft.playwright.BrowserType;
import com.microsoft.playwright.Playwright;
import java.io.File;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;

/** The machine's own browsers, each started once. They end with Playwright's driver, when this JVM does. */
final class Browsers {

    private static Playwright playwright;
    private static Browser chromium;
    private static Browser firefox;

    private Browsers() {}

    static synchronized Browser chromium() {
        if (chromium == null) {
            chromium = playwright()
                    .chromium()
                    .launch(new BrowserType.LaunchOptions()
                            .setExecutablePath(executable(
                                    "STOCKADE_CHROMIUM", List.of("chromium", "chromium-browser", "google-chrome")))
                            .setArgs(List.of("--disable-gpu", "--disable-quic")));
        }
        return chromium;
    }

    /** The channel makes Playwright speak WebDriver BiDi, which needs no patched build. */
    static synchronized Browser firefox() {
        if (firefox == null) {
            firefox = playwright()
                    .firefox()
                    .launch(new BrowserType.LaunchOptions()
                            .setChannel("moz-firefox")
                            .setExecutablePath(executable("STOCKADE_FIREFOX", List.of("firefox", "firefox-esr"))));
        }
        return firefox;
    }

    private static Playwright playwright() {
        if (playwright == null) {
            playwright = Playwright.create(
                    new Playwright.CreateOptions().setEnv(Map.of("PLAYWRIGHT_SKIP_BROWSER_DOWNLOAD", "1")));
        }
        return playwright;
    }

    private static Path executable(String setting, List<String> names) {
        if (System.getenv(setting) != null) {
            return Path.of(System.getenv(setting));
        }
        return Stream.of(System.getenv("PATH").split(File.pathSeparator))
                .flatMap(folder -> names.stream().map(name -> Path.of(folder, name)))
                .filter(Files::isExecutable)
                .findFirst()
                .orElseThrow(() -> new IllegalStateException(
                        "None of %s is on PATH. Install one, or set %s to it.".formatted(names, setting)));
    }
}
