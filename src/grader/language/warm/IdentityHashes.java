package cotejo;

import java.io.IOException;
import java.io.InputStream;
import java.lang.instrument.ClassDefinition;
import java.lang.instrument.Instrumentation;
import java.lang.instrument.UnmodifiableClassException;
import java.util.Collection;
import java.util.List;
import java.util.Map;
import java.util.Set;

/**
 * An agent that leaves a case to a cold run once the program could see an identity hash, which depends on
 * what the JVM did before. The library shows one as text, as in "[I@1b6d3586", and in the order of a hash
 * table. A class file does not tell which objects get there, so the library's classes are made to call
 * this one. For them to find it, the server is on the boot class path.
 */
public final class IdentityHashes {
    private IdentityHashes() {}

    /** The JVM calls it before the server's main. */
    public static void premain(String options, Instrumentation jvm)
            throws IOException, ClassNotFoundException, UnmodifiableClassException {
        Set<Module> server = Set.of(IdentityHashes.class.getModule());
        jvm.redefineModule(Object.class.getModule(), server, Map.of(), Map.of(), Set.of(), Map.of());
        jvm.redefineClasses(
                redirected("java.lang.Object", "java/lang/Integer.toHexString"),
                redirected("java.util.Objects", "java/lang/Integer.toHexString"),
                redirected("java.util.Formatter$FormatSpecifier", "java/lang/Integer.toHexString"),
                redirected("java.util.HashMap", "java/util/HashMap.hash"),
                redirected("java.util.HashMap$TreeNode", "java/lang/System.identityHashCode"));
    }

    private static ClassDefinition redirected(String name, String method) throws IOException, ClassNotFoundException {
        Class<?> caller = Class.forName(name);
        try (InputStream file = caller.getResourceAsStream("/" + name.replace('.', '/') + ".class")) {
            Pool pool = new Pool(file.readAllBytes());
            return new ClassDefinition(caller, pool.redirected(Set.of(method), "cotejo/IdentityHashes"));
        }
    }

    /** Called by Object.toString, by Objects.toIdentityString and for the format %h. */
    public static String toHexString(int hash) {
        Serve.giveUp();
        return Integer.toHexString(hash);
    }

    /** Called to order the keys of a crowded bucket. */
    public static int identityHashCode(Object key) {
        Serve.giveUp();
        return System.identityHashCode(key);
    }

    /** Called for each key of a HashMap or a HashSet. It must give what HashMap.hash does. */
    public static int hash(Object key) {
        if (!isValue(key) && isCalledByTheProgram()) {
            Serve.giveUp();
        }
        int hash = key == null ? 0 : key.hashCode();
        return hash ^ hash >>> 16;
    }

    /** Whether the hash of a key is sure to depend on its contents alone. */
    private static boolean isValue(Object key) {
        if (key == null || key instanceof String || key instanceof Character || key instanceof Boolean) {
            return true;
        }
        if (key.getClass().getClassLoader() != null) {
            return false;
        }
        if (key instanceof List || key instanceof Set) {
            for (Object element : (Collection<?>) key) {
                if (!isValue(element)) {
                    return false;
                }
            }
            return true;
        }
        return key instanceof Number;
    }

    /** The library has tables of its own, for locales or to link a lambda, whose order no program sees. */
    private static boolean isCalledByTheProgram() {
        for (StackTraceElement frame : new Throwable().getStackTrace()) {
            String name = frame.getClassName();
            boolean isGoBetween = name.startsWith("java.util.") && !name.startsWith("java.util.Locale");
            if (!isGoBetween && !name.equals(IdentityHashes.class.getName())) {
                return frame.getModuleName() == null;
            }
        }
        return true;
    }
}
