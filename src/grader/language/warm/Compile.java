package cotejo;

import java.io.IOException;
import javax.tools.JavaCompiler;
import javax.tools.ToolProvider;

/**
 * Keeps javac loaded, and runs it in the current folder for one build after another. A job's orders are
 * javac's arguments, with a NUL between them. Annotation processors are off, so no student's code runs here.
 */
public final class Compile {
    /** Less than javac has by itself, so a source that is nested nearly too deeply is left to a cold run. */
    private static final int STACK_BYTES = 256 << 10;

    private static volatile int status;

    private Compile() {}

    public static void main(String[] words) throws IOException, InterruptedException {
        JavaCompiler javac = ToolProvider.getSystemJavaCompiler();
        Channel channel = new Channel();
        while (channel.receive()) {
            status = Channel.UNSURE;
            Thread thread = new Thread(null, null, "main", STACK_BYTES) {
                @Override
                public void run() {
                    status = javac.run(null, null, null, channel.orders.split("\0"));
                }
            };
            thread.start();
            thread.join();
            // With any other code, javac itself has failed, and may be unfit for the next build.
            if (status != 0 && status != 1) {
                return;
            }
            channel.answer(status);
        }
    }
}
