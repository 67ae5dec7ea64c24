package cotejo;

import java.io.DataInputStream;
import java.io.FileDescriptor;
import java.io.FileOutputStream;
import java.io.IOException;
import java.io.OutputStream;
import java.nio.charset.StandardCharsets;

/** A server's end of its socket to the grader. mod.rs has the protocol. */
final class Channel {
    /** The answer when only a cold run can tell how a job ends. */
    static final int UNSURE = -1;

    private final DataInputStream requests = new DataInputStream(System.in);
    private final OutputStream replies = new FileOutputStream(FileDescriptor.in);

    /** The two fields of the latest job. */
    String orders;
    byte[] input;

    Channel() throws IOException {
        say("ready");
    }

    /** Waits for a job. Returns false if the grader has left. */
    boolean receive() throws IOException {
        if (requests.read() < 0) {
            return false;
        }
        orders = new String(requests.readNBytes(requests.readInt()), StandardCharsets.UTF_8);
        input = requests.readNBytes(requests.readInt());
        return true;
    }

    void answer(int status) throws IOException {
        say(status + " 0 0");
    }

    private void say(String line) throws IOException {
        replies.write((line + "\n").getBytes(StandardCharsets.UTF_8));
    }
}
