package dev.stockade.inventory.picture;

import static java.util.Objects.requireNonNull;

import java.io.DataInputStream;
import java.io.DataOutputStream;
import java.io.IOException;
import java.util.HashMap;
import java.util.List;
import java.util.Map;

/** One picture in each of the sizes that are kept, by the most pixels of its longer side. */
record Sizes(String extension, Map<Integer, byte[]> byPixels) {
    static final int LARGEST = 1600;
    static final List<Integer> ALL = List.of(LARGEST, 800, 400);

    void writeTo(DataOutputStream out) throws IOException {
        out.writeUTF(extension);
        for (int pixels : ALL) {
            byte[] bytes = requireNonNull(byPixels.get(pixels));
            out.writeInt(bytes.length);
            out.write(bytes);
        }
    }

    static Sizes readFrom(DataInputStream in) throws IOException {
        String extension = in.readUTF();
        var byPixels = new HashMap<Integer, byte[]>();
        for (int pixels : ALL) {
            byte[] bytes = new byte[in.readInt()];
            in.readFully(bytes);
            byPixels.put(pixels, bytes);
        }
        return new Sizes(extension, byPixels);
    }
}
