package dev.stockade.inventory.picture;

import static java.nio.charset.StandardCharsets.UTF_8;
import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.awt.Color;
import java.awt.image.BufferedImage;
import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.charset.StandardCharsets;
import java.util.Arrays;
import java.util.HexFormat;
import java.util.List;
import javax.imageio.IIOImage;
import javax.imageio.ImageIO;
import javax.imageio.ImageWriteParam;
import javax.imageio.stream.MemoryCacheImageOutputStream;
import org.junit.jupiter.api.Test;

class ResizerTest {
    /** Lossless, of one colour, 64 by 48. */
    private static final byte[] WEBP = HexFormat.of()
            .parseHex(
                    "524946462a000000574542505650384c1e0000002f3fc00b002840ff0bd0ff02000000000000000000000000000000000000");

    @Test
    void aPhonesPhotoIsTurnedUprightAndLosesItsMetadata() throws Exception {
        byte[] photo = withExif(encode(leftHalfWhite(8000, 6000, BufferedImage.TYPE_BYTE_GRAY), "jpeg", false));

        Sizes sizes = ResizerProcess.resize(photo);

        assertThat(sizes.extension()).isEqualTo("jpg");
        for (int pixels : List.of(400, 800, 1600)) {
            byte[] bytes = sizes.byPixels().get(pixels);
            BufferedImage image = decode(bytes);
            assertThat(List.of(image.getWidth(), image.getHeight())).containsExactly(pixels * 3 / 4, pixels);
            assertThat(new Color(image.getRGB(pixels / 2, 10)).getRed())
                    .as("the top")
                    .isGreaterThan(240);
            assertThat(new Color(image.getRGB(10, pixels - 10)).getRed())
                    .as("the bottom")
                    .isLessThan(15);
            assertThat(new String(bytes, StandardCharsets.ISO_8859_1)).doesNotContain("Exif", "my street");
        }
    }

    @Test
    void aSmallLogoKeepsItsSizeAndItsTransparency() throws Exception {
        Sizes sizes = ResizerProcess.resize(encode(leftHalfWhite(90, 30, BufferedImage.TYPE_INT_ARGB), "png", false));

        BufferedImage image = decode(sizes.byPixels().get(1600));
        assertThat(sizes.extension()).isEqualTo("png");
        assertThat(List.of(image.getWidth(), image.getRGB(80, 10) >>> 24)).containsExactly(90, 0);
    }

    @Test
    void webpIsRead() throws Exception {
        BufferedImage image = decode(ResizerProcess.resize(WEBP).byPixels().get(400));

        assertThat(image.getWidth()).isEqualTo(64);
        assertThat(new Color(image.getRGB(9, 9)).getRed()).isGreaterThan(240);
    }

    @Test
    void whatIsNoWholePictureIsRefused() throws IOException {
        byte[] jpeg = encode(leftHalfWhite(900, 900, BufferedImage.TYPE_INT_RGB), "jpeg", false);
        byte[] gif = encode(leftHalfWhite(9, 9, BufferedImage.TYPE_INT_RGB), "gif", false);

        for (byte[] upload : List.of(
                new byte[0], "<svg onload=alert(1)/>".getBytes(UTF_8), gif, Arrays.copyOf(jpeg, jpeg.length / 2))) {
            assertThatThrownBy(() -> ResizerProcess.resize(upload)).hasMessageContaining("not a whole JPEG");
        }
    }

    @Test
    void tooManyPixelsAreRefusedUnread() throws IOException {
        byte[] png = encode(new BufferedImage(9000, 9000, BufferedImage.TYPE_BYTE_BINARY), "png", false);
        byte[] progressive = encode(new BufferedImage(6000, 5000, BufferedImage.TYPE_BYTE_GRAY), "jpeg", true);

        assertThatThrownBy(() -> ResizerProcess.resize(png)).hasMessageContaining("9000 by 9000");
        assertThatThrownBy(() -> ResizerProcess.resize(progressive)).hasMessageContaining("25 megapixels");
    }

    @Test
    void aFileThatAsksForMoreThanAHeapIsRefused() {
        byte[] vast = WEBP.clone();
        ByteBuffer.wrap(vast).order(ByteOrder.LITTLE_ENDIAN).putInt(21, 7999 | 7999 << 14);

        assertThatThrownBy(() -> ResizerProcess.resize(vast)).hasMessageContaining("too much memory");
    }

    private static BufferedImage leftHalfWhite(int width, int height, int type) {
        var image = new BufferedImage(width, height, type);
        image.createGraphics().fillRect(0, 0, width / 2, height);
        return image;
    }

    /** Says that the camera was held on its side, so that the picture's left is its top. */
    private static byte[] withExif(byte[] jpeg) {
        byte[] exif = HexFormat.of()
                .parseHex("457869660000" + "4d4d002a00000008" + "0001" + "011200030000000100060000" + "00000000");
        byte[] secret = "my street".getBytes(UTF_8);
        int length = 2 + exif.length + secret.length;
        return ByteBuffer.allocate(jpeg.length + 2 + length)
                .put(jpeg, 0, 2)
                .putShort((short) 0xFFE1)
                .putShort((short) length)
                .put(exif)
                .put(secret)
                .put(jpeg, 2, jpeg.length - 2)
                .array();
    }

    private static byte[] encode(BufferedImage image, String format, boolean progressive) throws IOException {
        var bytes = new ByteArrayOutputStream();
        var writer = ImageIO.getImageWritersByFormatName(format).next();
        var settings = writer.getDefaultWriteParam();
        settings.setProgressiveMode(progressive ? ImageWriteParam.MODE_DEFAULT : ImageWriteParam.MODE_DISABLED);
        try (var out = new MemoryCacheImageOutputStream(bytes)) {
            writer.setOutput(out);
            writer.write(null, new IIOImage(image, null, null), settings);
        }
        return bytes.toByteArray();
    }

    private static BufferedImage decode(byte[] bytes) throws IOException {
        return ImageIO.read(new ByteArrayInputStream(bytes));
    }
}
