package cotejo;

import java.io.ByteArrayInputStream;
import java.io.ByteArrayOutputStream;
import java.io.DataInputStream;
import java.io.DataOutputStream;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.util.Set;

/** The constant pool of a class file, which names all that the class can reach. */
final class Pool {
    static final int TEXT = 1, CLASS = 7, FIELD = 9, METHOD = 10, INTERFACE_METHOD = 11;
    /** By tag, the bytes that follow it; 0 where the tag is unknown. */
    private static final int[] SIZES = {0, 2, 0, 4, 4, 8, 8, 2, 2, 4, 4, 4, 4, 0, 0, 3, 2, 4, 4};
    private static final int COUNT_AT = 8;

    final int[] tags;
    private final int[] starts;
    private final byte[] bytes;
    private final int end;

    Pool(byte[] bytes) throws IOException {
        this.bytes = bytes;
        tags = new int[number(COUNT_AT)];
        starts = new int[tags.length];
        int at = COUNT_AT + 2;
        for (int index = 1; index < tags.length; index++) {
            int tag = bytes[at++];
            if (tag < 0 || tag >= SIZES.length || SIZES[tag] == 0) {
                throw new IOException("unknown constant");
            }
            tags[index] = tag;
            starts[index] = at;
            at += SIZES[tag] + (tag == TEXT ? number(at) : 0);
            // A long or a double takes two places.
            index += SIZES[tag] / 8;
        }
        end = at;
    }

    private int number(int at) {
        return (bytes[at] & 0xFF) << 8 | bytes[at + 1] & 0xFF;
    }

    private int first(int index) {
        return number(starts[index]);
    }

    private int second(int index) {
        return number(starts[index] + 2);
    }

    String text(int index) throws IOException {
        return new DataInputStream(new ByteArrayInputStream(bytes, starts[index], end)).readUTF();
    }

    /** The name of a class. */
    String name(int index) throws IOException {
        return text(first(index));
    }

    String owner(int member) throws IOException {
        return name(first(member));
    }

    String memberName(int member) throws IOException {
        return name(second(member));
    }

    String descriptor(int member) throws IOException {
        return text(second(second(member)));
    }

    /** The class file, with these static methods, such as "java/lang/System.exit", taken from another class. */
    byte[] redirected(Set<String> methods, String newOwner) throws IOException {
        ByteBuffer head = ByteBuffer.wrap(bytes.clone());
        head.putShort(COUNT_AT, (short) (tags.length + 2));
        for (int index = 1; index < tags.length; index++) {
            if (tags[index] == METHOD && methods.contains(owner(index) + "." + memberName(index))) {
                head.putShort(starts[index], (short) (tags.length + 1));
            }
        }
        ByteArrayOutputStream whole = new ByteArrayOutputStream();
        DataOutputStream out = new DataOutputStream(whole);
        out.write(head.array(), 0, end);
        out.writeByte(TEXT);
        out.writeUTF(newOwner);
        out.writeByte(CLASS);
        out.writeShort(tags.length);
        out.write(bytes, end, bytes.length - end);
        return whole.toByteArray();
    }
}
