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

/** The machine's own Chromium, started once. It ends with Playwright's driver, when this JVM does. */
final class Chromium {
    private static final String SETTING = "STOCKADE_CHROMIUM";
    private static final List<String> NAMES = List.of("chromium", "chromium-browser", "google-chrome");

    private static Browser shared;

    private Chromium() {}

    static synchronized Browser shared() {
        if (shared == null) {
            var launch = new BrowserType.LaunchOptions()
                    .setExecutablePath(executable())
                    .setArgs(List.of("--disable-gpu", "--disable-quic"));
            var noDownload = new Playwright.CreateOptions().setEnv(Map.of("PLAYWRIGHT_SKIP_BROWSER_DOWNLOAD", "1"));
            shared = Playwright.create(noDownload).chromium().launch(launch);
        }
        return shared;
    }

    private static Path executable() {
        String setting = System.getenv(SETTING);
        if (setting != null) {
            return Path.of(setting);
        }
        return Stream.of(System.getenv("PATH").split(File.pathSeparator))
                .flatMap(folder -> NAMES.stream().map(name -> Path.of(folder, name)))
                .filter(Files::isExecutable)
                .findFirst()
                .orElseThrow(() -> new IllegalStateException(
                        "None of %s is on PATH. Install Chromium, or set %s to it.".formatted(NAMES, SETTING)));
    }
}
