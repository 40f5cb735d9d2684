package dev.stockade.launcher;

import dev.stockade.launcher.process.Folders;
import dev.stockade.launcher.process.LaunchException;
import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.security.SecureRandom;
import java.util.HexFormat;
import tools.jackson.core.JacksonException;
import tools.jackson.databind.DeserializationFeature;
import tools.jackson.databind.json.JsonMapper;

/** Made on a shop's first start and kept, so that tokens outlive a restart. */
record Secrets(String operatorToken, String tokenSecret, String internalToken, String postgres, String redis) {

    private static final SecureRandom RANDOM = new SecureRandom();

    static Secrets keptIn(Path file) throws IOException {
        if (!Files.exists(file)) {
            var secrets = new Secrets(generate(), generate(), generate(), generate(), generate());
            Folders.writePrivate(file, JsonMapper.shared().writeValueAsString(secrets));
        }
        try {
            return JsonMapper.shared()
                    .readerFor(Secrets.class)
                    .with(DeserializationFeature.FAIL_ON_NULL_CREATOR_PROPERTIES)
                    .readValue(file);
        } catch (JacksonException e) {
            throw new LaunchException("%s is damaged: %s".formatted(file, e.getOriginalMessage()), e);
        }
    }

    static String generate() {
        byte[] bytes = new byte[24];
        RANDOM.nextBytes(bytes);
        return HexFormat.of().formatHex(bytes);
    }
}
