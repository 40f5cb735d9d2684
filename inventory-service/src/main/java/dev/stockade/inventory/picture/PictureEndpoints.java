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

    /** A resizer takes a core, and 200 MiB beside the service's own memory. */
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
        byte[] upload = body.readNBytes(Inputs.MAX_PICTURE_BYTES + 1);
        if (upload.length > Inputs.MAX_PICTURE_BYTES) {
            throw Refusal.LARGE_PICTURE.raise();
        }
        String digest = Digests.hex(upload);
        String name = pictures.renew(digest).orElse(null);
        return new Uploaded("/pictures/" + (name != null ? name : pictures.add(digest, resize(upload), actor)));
    }

    @Read
    @GetMapping("/internal/pictures/{digest}/{extension}/{pixels}")
    byte[] read(@PathVariable String digest, @PathVariable String extension, @PathVariable int pixels) {
        return pictures.find(digest + "." + extension, pixels)
                .orElseThrow(() -> ErrorCode.NOT_FOUND.raise("There is no such picture."));
    }

    private Sizes resize(byte[] upload) throws IOException, InterruptedException {
        if (!oneAtATime.tryAcquire(LONGEST_WAIT.toSeconds(), TimeUnit.SECONDS)) {
            throw Refusal.BUSY.raise();
        }
        try {
            return ResizerProcess.resize(upload);
        } finally {
            oneAtATime.release();
        }
    }
}
