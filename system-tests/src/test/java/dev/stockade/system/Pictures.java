package dev.stockade.system;

import java.awt.Color;
import java.awt.image.BufferedImage;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.io.UncheckedIOException;
import java.util.concurrent.ThreadLocalRandom;
import javax.imageio.ImageIO;

/** Makes files to upload, no two of them alike. */
public final class Pictures {
    private Pictures() {}

    public static byte[] of(String format, int width, int height) {
        var random = ThreadLocalRandom.current();
        var image = new BufferedImage(width, height, BufferedImage.TYPE_INT_RGB);
        var brush = image.createGraphics();
        for (int side = Math.max(width, height) * 2; side > 0; side -= 1 + side / 4) {
            brush.setColor(Color.getHSBColor(random.nextFloat(), 0.3f, 0.9f));
            brush.fillOval((width - side) / 2, (height - side) / 2, side, side);
        }
        var bytes = new ByteArrayOutputStream();
        try {
            ImageIO.write(image, format, bytes);
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
        return bytes.toByteArray();
    }
}
