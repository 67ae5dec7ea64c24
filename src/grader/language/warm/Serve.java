package cotejo;

import java.io.BufferedInputStream;
import java.io.BufferedOutputStream;
import java.io.BufferedReader;
import java.io.ByteArrayInputStream;
import java.io.DataInputStream;
import java.io.File;
import java.io.FileDescriptor;
import java.io.FileOutputStream;
import java.io.IOException;
import java.io.InputStreamReader;
import java.io.OutputStream;
import java.io.PrintStream;
import java.lang.reflect.Constructor;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.nio.charset.Charset;
import java.nio.charset.StandardCharsets;
import java.util.Map;

/**
 * Keeps a JVM ready for one program. Each case gets the program's classes anew, a thread and three
 * streams. Its arguments are the folder of classes and the main one; mod.rs has the protocol.
 */
public final class Serve {
    private static final int UNSURE = -1;
    private static final OutputStream OUT = buffered(FileDescriptor.out);
    private static final OutputStream ERR = buffered(FileDescriptor.err);

    /** The exit code of the case, once it has one. Nothing that it writes afterwards counts. */
    private static volatile Integer status;
    /** What IO.readln reads from in this case; null until its first call. */
    private static BufferedReader lines;

    private Serve() {}

    public static void main(String[] words) throws IOException, InterruptedException {
        DataInputStream requests = new DataInputStream(System.in);
        try (OutputStream replies = new FileOutputStream(FileDescriptor.in)) {
            Map<String, byte[]> classes;
            try {
                classes = Screening.screen(new File(words[0]));
            } catch (Screening.Unfit reason) {
                say(replies, "it " + reason.getMessage());
                return;
            }
            say(replies, "ready");
            while (requests.read() >= 0) {
                requests.readNBytes(requests.readInt());
                run(new Loader(classes), words[1], requests.readNBytes(requests.readInt()));
                say(replies, status + " 0 0");
            }
        }
    }

    /** What a program calls in place of System.exit. */
    public static void exit(int code) {
        end(code & 0xFF);
        throw new Error();
    }

    /** What a program calls in place of IO.readln, whose own reader would outlive the case. */
    public static String readln() throws IOException {
        if (lines == null) {
            lines = new BufferedReader(new InputStreamReader(System.in, System.getProperty("stdin.encoding", "UTF-8")));
        }
        return lines.readLine();
    }

    /** What a program calls in place of IO.readln with a prompt. */
    public static String readln(String prompt) throws IOException {
        System.out.print(prompt);
        return readln();
    }

    /** Leaves the case to a cold run. */
    static void giveUp() {
        end(UNSURE);
    }

    private static void end(int code) {
        if (status == null) {
            status = code;
        }
    }

    private static void run(Loader loader, String name, byte[] script)
            throws IOException, InterruptedException {
        String usual = Charset.defaultCharset().name();
        status = null;
        lines = null;
        System.setIn(new BufferedInputStream(new ByteArrayInputStream(script)));
        System.setOut(new PrintStream(new Outlet(OUT), true, "UTF-8"));
        System.setErr(new PrintStream(new Outlet(ERR), true, System.getProperty("stderr.encoding", usual)));
        Thread thread = new Thread("main") {
            @Override
            public void run() {
                try {
                    launch(loader.loadClass(name));
                    end(0);
                } catch (ReflectiveOperationException | Error uncaught) {
                    // Only a JVM of its own reports it in the right words.
                    end(UNSURE);
                }
            }
        };
        thread.start();
        thread.join();
        end(UNSURE);
        OUT.flush();
        ERR.flush();
    }

    /** Calls main as Java 25 does. A program that an older Java refuses to start never gets a server. */
    private static void launch(Class<?> program) throws ReflectiveOperationException {
        Method main;
        try {
            main = program.getDeclaredMethod("main", String[].class);
        } catch (NoSuchMethodException missing) {
            // An inherited main with arguments would come first.
            if (program.getSuperclass() != Object.class || program.getInterfaces().length > 0) {
                throw missing;
            }
            main = program.getDeclaredMethod("main");
        }
        if (Modifier.isPrivate(main.getModifiers()) || main.getReturnType() != void.class) {
            throw new NoSuchMethodException("main");
        }
        Object instance = null;
        if (!Modifier.isStatic(main.getModifiers())) {
            Constructor<?> constructor = program.getDeclaredConstructor();
            constructor.setAccessible(true);
            instance = constructor.newInstance();
        }
        main.setAccessible(true);
        main.invoke(instance, main.getParameterCount() == 0 ? new Object[0] : new Object[] {new String[0]});
    }

    private static void say(OutputStream replies, String line) throws IOException {
        replies.write((line + "\n").getBytes(StandardCharsets.UTF_8));
    }

    private static OutputStream buffered(FileDescriptor stream) {
        return new BufferedOutputStream(new FileOutputStream(stream));
    }

    /** A case's way to a stream that it cannot close. */
    private static final class Outlet extends OutputStream {
        private final OutputStream stream;

        Outlet(OutputStream stream) {
            this.stream = stream;
        }

        @Override
        public void write(int one) {
            // The real stream holds a lone byte back, and may lose it at the end.
            end(UNSURE);
        }

        @Override
        public void write(byte[] bytes, int start, int length) throws IOException {
            if (status == null) {
                stream.write(bytes, start, length);
            }
        }
    }

    private static final class Loader extends ClassLoader {
        private final Map<String, byte[]> classes;

        Loader(Map<String, byte[]> classes) {
            super("app", getPlatformClassLoader());
            this.classes = classes;
        }

        @Override
        protected Class<?> findClass(String name) throws ClassNotFoundException {
            byte[] bytes = classes.get(name.replace('.', '/'));
            if (bytes == null) {
                throw new ClassNotFoundException(name);
            }
            return defineClass(name, bytes, 0, bytes.length);
        }
    }
}
