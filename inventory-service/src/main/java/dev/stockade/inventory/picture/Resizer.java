package dev.stockade.inventory.picture;

import static java.util.Objects.requireNonNull;

import com.drew.imaging.ImageMetadataReader;
import com.drew.imaging.ImageProcessingException;
import com.drew.metadata.Metadata;
import com.drew.metadata.exif.ExifIFD0Directory;
import com.drew.metadata.jpeg.JpegDirectory;
import java.awt.image.BufferedImage;
import java.io.BufferedOutputStream;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.DataOutputStream;
import java.io.IOException;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.HashMap;
import java.util.Objects;
import java.util.Optional;
import java.util.stream.IntStream;
import javax.imageio.ImageIO;
import javax.imageio.ImageReader;
import javax.imageio.stream.MemoryCacheImageInputStream;
import net.coobird.thumbnailator.Thumbnails;
import net.coobird.thumbnailator.util.exif.ExifFilterUtils;
import net.coobird.thumbnailator.util.exif.Orientation;

/**
 * The program that {@link ResizerProcess} runs. It reads an upload, and writes why it is refused or else an empty text and
 * the {@link Sizes}. Only pixels are written again, so no metadata survives.
 */
public final class Resizer {
    private static final class UnfitException extends Exception {
        UnfitException(String detail) {
            super(detail, null, false, false);
        }
    }

    private static final long MAX_PIXELS = 65_000_000;

    /** The decoder keeps all of a progressive JPEG, outside the heap, where it keeps a few rows of another. */
    private static final long MAX_PROGRESSIVE_PIXELS = 25_000_000;

    /** A larger picture is read with rows and columns skipped. */
    private static final long MAX_DECODED_PIXELS = 6_000_000;

    /** PNG compresses a photo poorly, and the gateway takes answers of 8 MiB. */
    private static final int LARGEST_TRANSPARENT = 1200;

    private static final int PROGRESSIVE = 2;
    private static final double QUALITY = 0.85;
    private static final String NO_PICTURE = "The body is not a whole JPEG, PNG or WebP picture.";

    private Resizer() {}

    public static void main(String[] args) throws IOException {
        ImageIO.setUseCache(false);
        byte[] upload = System.in.readAllBytes();
        var out = new DataOutputStream(new BufferedOutputStream(System.out));
        // Whatever a library prints must not be taken for the answer.
        System.setOut(System.err);
        try {
            Sizes sizes = resize(upload);
            out.writeUTF("");
            sizes.writeTo(out);
        } catch (UnfitException unfit) {
            out.writeUTF(requireNonNull(unfit.getMessage()));
        } catch (IOException | ImageProcessingException | RuntimeException damaged) {
            out.writeUTF(NO_PICTURE);
        }
        out.flush();
    }

    private static Sizes resize(byte[] upload) throws IOException, ImageProcessingException, UnfitException {
        Metadata metadata = ImageMetadataReader.readMetadata(new ByteArrayInputStream(upload));
        BufferedImage image = decode(upload, isProgressive(metadata) ? MAX_PROGRESSIVE_PIXELS : MAX_PIXELS);
        boolean transparent = isTransparent(image);
        int type = transparent ? BufferedImage.TYPE_INT_ARGB : BufferedImage.TYPE_INT_RGB;
        image = upright(fit(image, transparent ? LARGEST_TRANSPARENT : Sizes.LARGEST, type), metadata);
        String extension = transparent ? "png" : "jpg";
        var byPixels = new HashMap<Integer, byte[]>();
        for (int pixels : Sizes.ALL) {
            var bytes = new ByteArrayOutputStream();
            var writer = Thumbnails.of(fit(image, pixels, type)).scale(1).outputFormat(extension);
            (transparent ? writer : writer.outputQuality(QUALITY)).toOutputStream(bytes);
            byPixels.put(pixels, bytes.toByteArray());
        }
        return new Sizes(extension, byPixels);
    }

    private static BufferedImage decode(byte[] upload, long maxPixels) throws IOException, UnfitException {
        var input = new MemoryCacheImageInputStream(new ByteArrayInputStream(upload));
        var readers = ImageIO.getImageReaders(input);
        ImageReader reader = readers.hasNext() ? readers.next() : null;
        if (reader == null || !reader.getFormatName().matches("(?i)jpeg|png|webp")) {
            throw new UnfitException(NO_PICTURE);
        }
        reader.setInput(input, false, true);
        long pixels = (long) reader.getWidth(0) * reader.getHeight(0);
        if (pixels > maxPixels) {
            throw new UnfitException(
                    "The picture is %d by %d, and one of its kind may have %d megapixels. Save it smaller."
                            .formatted(reader.getWidth(0), reader.getHeight(0), maxPixels / 1_000_000));
        }
        var warnings = new ArrayList<String>();
        reader.addIIOReadWarningListener((source, warning) -> warnings.add(warning));
        int step = (int) Math.ceil(Math.sqrt((double) pixels / MAX_DECODED_PIXELS));
        var settings = reader.getDefaultReadParam();
        settings.setSourceSubsampling(step, step, 0, 0);
        BufferedImage image = reader.read(0, settings);
        // The JPEG decoder fills a missing end with grey, and only warns.
        if (warnings.stream().anyMatch(warning -> warning.contains("premature end"))) {
            throw new UnfitException(NO_PICTURE);
        }
        return image;
    }

    /** Never enlarges. */
    private static BufferedImage fit(BufferedImage image, int pixels, int type) throws IOException {
        double scale = Math.min(1, (double) pixels / Math.max(image.getWidth(), image.getHeight()));
        return Thumbnails.of(image)
                .forceSize((int) Math.max(1, Math.round(image.getWidth() * scale)), (int)
                        Math.max(1, Math.round(image.getHeight() * scale)))
                .imageType(type)
                .asBufferedImage();
    }

    private static BufferedImage upright(BufferedImage image, Metadata metadata) {
        return Optional.ofNullable(metadata.getFirstDirectoryOfType(ExifIFD0Directory.class))
                .map(exif -> exif.getInteger(ExifIFD0Directory.TAG_ORIENTATION))
                .map(Orientation::typeOf)
                .map(orientation ->
                        ExifFilterUtils.getFilterForOrientation(orientation).apply(image))
                .orElse(image);
    }

    private static boolean isProgressive(Metadata metadata) {
        var jpeg = metadata.getFirstDirectoryOfType(JpegDirectory.class);
        return jpeg != null && Objects.equals(jpeg.getInteger(JpegDirectory.TAG_COMPRESSION_TYPE), PROGRESSIVE);
    }

    /** Most pictures that have an alpha channel make no use of it, and are far smaller as JPEG. */
    private static boolean isTransparent(BufferedImage image) {
        return image.getColorModel().hasAlpha()
                && IntStream.range(0, image.getHeight())
                        .flatMap(y -> Arrays.stream(image.getRGB(0, y, image.getWidth(), 1, null, 0, image.getWidth())))
                        .anyMatch(pixel -> pixel >>> 24 != 0xFF);
    }
}
