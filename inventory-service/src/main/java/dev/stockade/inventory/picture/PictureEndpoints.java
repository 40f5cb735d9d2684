package dev.stockade.inventory.picture;

import dev.stockade.support.Digests;
import dev.stockade.support.ErrorCode;
import dev.stockade.support.Inputs;
import dev.stockade.support.Refusal;
import dev.stockade.support.servlet.Actor;
import dev.stockade.support.servlet.Read;
import java.io.IOException;
import java.io.InputStream;
import java.time.Duration;
import java.util.Optional;
import java.util.concurrent.Semaphore;
import java.util.concurrent.TimeUnit;
import org.springframework.http.HttpStatus;
import org.springframework.web.bind.annotation.GetMapping;
import org.springframework.web.bind.annotation.PathVariable;
import org.springframework.web.bind.annotation.PostMapping;
import org.springframework.web.bind.annotation.ResponseStatus;
import org.springframework.web.bind.annotation.RestController;

@RestController
class PictureEndpoints {
    record Uploaded(String url) {}

    private static final Duration LONGEST_WAIT = Duration.ofSeconds(20);

    /** An upload takes 20 MiB of the heap. Its resizer takes a core, and 200 MiB beside the service's own memory. */
    private final Semaphore oneAtATime = new Semaphore(1, true);

    private final Pictures pictures;

    PictureEndpoints(Pictures pictures) {
        this.pictures = pictures;
    }

    /** The address comes from the bytes, so a repeat makes no second picture. */
    @PostMapping(
            path = "/api/admin/pictures",
            consumes = {"image/jpeg", "image/png", "image/webp"})
    @ResponseStatus(HttpStatus.CREATED)
    Uploaded upload(InputStream body, Actor actor) throws IOException, InterruptedException {
        if (!oneAtATime.tryAcquire(LONGEST_WAIT.toSeconds(), TimeUnit.SECONDS)) {
            throw Refusal.BUSY.raise();
        }
        try {
            return new Uploaded("/pictures/" + store(body.readNBytes(Inputs.MAX_PICTURE_BYTES + 1), actor));
        } finally {
            oneAtATime.release();
        }
    }

    @Read
    @GetMapping("/internal/pictures/{digest}/{extension}/{pixels}")
    byte[] read(@PathVariable String digest, @PathVariable String extension, @PathVariable int pixels) {
        return pictures.find(digest + "." + extension, pixels)
                .orElseThrow(() -> ErrorCode.NOT_FOUND.raise("There is no such picture."));
    }

    private String store(byte[] upload, Actor actor) throws IOException, InterruptedException {
        if (upload.length > Inputs.MAX_PICTURE_BYTES) {
            throw Refusal.LARGE_PICTURE.raise();
        }
        String digest = Digests.hex(upload);
        Optional<String> known = pictures.renew(digest);
        return known.isPresent() ? known.get() : pictures.add(digest, ResizerProcess.resize(upload), actor);
    }
}
