package cotejo;

import java.io.BufferedInputStream;
import java.io.BufferedOutputStream;
import java.io.BufferedReader;
import java.io.ByteArrayInputStream;
import java.io.FileDescriptor;
import java.io.FileOutputStream;
import java.io.IOException;
import java.io.InputStreamReader;
import java.io.OutputStream;
import java.io.PrintStream;
import java.lang.reflect.Constructor;
import java.lang.reflect.InvocationTargetException;
import java.lang.reflect.Method;
import java.lang.reflect.Modifier;
import java.nio.charset.Charset;
import java.nio.charset.StandardCharsets;
import java.util.Arrays;
import java.util.Base64;
import java.util.HashMap;
import java.util.Map;

/**
 * Keeps a JVM ready for any program that passes Screening. Each case gets the program's classes anew, a
 * thread and three streams.
 *
 * A job's orders are lines: the random seed, the main class, and then a name and a class file in base64 for
 * each class. With no main class the program is only screened, and why it must start cold is printed.
 */
public final class Serve {
    private static final OutputStream OUT = buffered(FileDescriptor.out);
    private static final OutputStream ERR = buffered(FileDescriptor.err);
    /** A JVM keeps only so many frames of a stack trace, and the server's would take the place of some. */
    private static final int MOST_FRAMES = 1024;
    /** Screened programs, by the lines that hold their classes. */
    private static final Map<String, Map<String, byte[]>> KNOWN = new HashMap<>();
    private static final int MOST_KNOWN = 8;

    /** The exit code of the case, once it has one. Nothing that it writes afterwards counts. */
    private static volatile Integer status;
    /** What IO.readln reads from in this case; null until its first call. */
    private static BufferedReader lines;

    private Serve() {}

    public static void main(String[] words) throws IOException, InterruptedException {
        Channel channel = new Channel();
        while (channel.receive()) {
            String[] orders = channel.orders.split("\n", 3);
            status = null;
            try {
                Loader loader = new Loader(screened(orders[2]));
                if (!orders[1].isEmpty()) {
                    Chance.restart(orders[0]);
                    run(loader, orders[1], channel.input);
                }
                end(0);
            } catch (Screening.Unfit reason) {
                OUT.write(("it " + reason.getMessage()).getBytes(StandardCharsets.UTF_8));
                end(orders[1].isEmpty() ? 0 : Channel.UNSURE);
            }
            OUT.flush();
            ERR.flush();
            channel.answer(status);
        }
    }

    private static Map<String, byte[]> screened(String program) throws IOException, Screening.Unfit {
        if (!KNOWN.containsKey(program)) {
            if (KNOWN.size() == MOST_KNOWN) {
                KNOWN.clear();
            }
            Map<String, byte[]> classes = new HashMap<>();
            String[] fields = program.split("\n");
            for (int at = 0; at + 1 < fields.length; at += 2) {
                classes.put(fields[at], Base64.getDecoder().decode(fields[at + 1]));
            }
            KNOWN.put(program, Screening.screen(classes));
        }
        return KNOWN.get(program);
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
        end(Channel.UNSURE);
    }

    private static void end(int code) {
        if (status == null) {
            status = code;
        }
    }

    private static void run(Loader loader, String name, byte[] script)
            throws IOException, InterruptedException {
        String usual = Charset.defaultCharset().name();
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
                } catch (InvocationTargetException uncaught) {
                    report(uncaught.getCause());
                } catch (ReflectiveOperationException | Error unusual) {
                    giveUp();
                }
            }
        };
        thread.start();
        thread.join();
        end(Channel.UNSURE);
    }

    /** Reports an exception that has ended the program, as a JVM of its own would. */
    private static void report(Throwable uncaught) {
        int depth = 0;
        for (Throwable error = uncaught; error != null && status == null; error = error.getCause()) {
            StackTraceElement[] frames = error.getStackTrace();
            int own = frames.length;
            while (own > 0 && (frames[own - 1].getModuleName() != null || isTheServers(frames[own - 1]))) {
                own--;
            }
            // An Error tells of this JVM's limits, and a failed cast names the class loader.
            boolean differs = error instanceof Error || error instanceof ClassCastException;
            if (differs || frames.length >= MOST_FRAMES || ++depth == MOST_FRAMES) {
                giveUp();
            }
            error.setStackTrace(Arrays.copyOf(frames, own));
        }
        if (status == null) {
            System.err.print("Exception in thread \"main\" ");
            uncaught.printStackTrace();
            end(1);
        }
    }

    private static boolean isTheServers(StackTraceElement frame) {
        return frame.getClassName().startsWith("cotejo.");
    }

    /** Calls main as the `java` command does, or throws if that might do otherwise. */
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
        int modifiers = main.getModifiers();
        boolean isClassic = Modifier.isPublic(modifiers) && Modifier.isStatic(modifiers) && main.getParameterCount() == 1;
        boolean isAllowed = isClassic || (Runtime.version().feature() >= 25 && !Modifier.isPrivate(modifiers));
        if (!isAllowed || main.getReturnType() != void.class) {
            throw new NoSuchMethodException("main");
        }
        Object instance = null;
        if (!Modifier.isStatic(modifiers)) {
            Constructor<?> constructor = program.getDeclaredConstructor();
            if (Modifier.isPrivate(constructor.getModifiers())) {
                throw new NoSuchMethodException("<init>");
            }
            constructor.setAccessible(true);
            instance = constructor.newInstance();
        }
        main.setAccessible(true);
        main.invoke(instance, main.getParameterCount() == 0 ? new Object[0] : new Object[] {new String[0]});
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
            end(Channel.UNSURE);
        }

        @Override
        public void write(byte[] bytes, int start, int length) throws IOException {
            // A stack trace that the program prints by itself shows the server's frames.
            if (stream == ERR && new String(bytes, start, length, StandardCharsets.ISO_8859_1).contains("cotejo.")) {
                giveUp();
            }
            if (status == null) {
                stream.write(bytes, start, length);
            }
        }
    }

    private static final class Loader extends ClassLoader {
        private final Map<String, byte[]> classes;

        Loader(Map<String, byte[]> classes) {
            // With a name, it would show in every frame of a stack trace.
            super(getPlatformClassLoader());
            this.classes = classes;
        }

        /** Looks among the program's classes first, since Screening has seen that none is the library's. */
        @Override
        protected Class<?> loadClass(String name, boolean resolves) throws ClassNotFoundException {
            byte[] bytes = classes.get(name.replace('.', '/'));
            if (bytes == null) {
                return super.loadClass(name, resolves);
            }
            Class<?> loaded = findLoadedClass(name);
            return loaded != null ? loaded : defineClass(name, bytes, 0, bytes.length);
        }
    }
}
