package cotejo;

import java.io.IOException;
import java.util.ArrayList;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;

/**
 * Decides whether a program does only what is the same in a used JVM as in a new one. Every class
 * and member that it names must be its own, or be listed here: none of these keeps anything between
 * cases, starts a thread, or reaches a file, the clock or unseeded chance. A call of hashCode is refused
 * here; IdentityHashes notices the other ways to see an identity hash, while the program runs.
 */
final class Screening {
    /** Classes whose hash is that of their contents. */
    private static final Set<String> VALUES =
            names("java/lang/", "Boolean Byte Character Double Float Integer Long Short String");
    /** Classes with all their members but the REFUSED, and those that take or give an unlisted class. */
    private static final Set<String> WHOLE = union(
            VALUES,
            names("java/lang/", "Appendable ArithmeticException ArrayIndexOutOfBoundsException AssertionError"
                    + " AutoCloseable CharSequence Comparable Enum Exception IllegalArgumentException"
                    + " InterruptedException NegativeArraySizeException"
                    + " IllegalStateException IncompatibleClassChangeError IndexOutOfBoundsException Iterable"
                    + " IO MatchException Math NoSuchFieldError NullPointerException Number NumberFormatException"
                    + " Object Record RuntimeException StrictMath StringBuffer StringBuilder"
                    + " StringIndexOutOfBoundsException Throwable UnsupportedOperationException"),
            names("java/io/", "BufferedInputStream BufferedOutputStream BufferedReader BufferedWriter"
                    + " IOException InputStream InputStreamReader OutputStream OutputStreamWriter PrintStream"
                    + " PrintWriter Reader Serializable StreamTokenizer UnsupportedEncodingException Writer"),
            names("java/math/", "BigDecimal BigInteger MathContext RoundingMode"),
            names("java/nio/charset/", "StandardCharsets"),
            names("java/text/", "DecimalFormat DecimalFormatSymbols NumberFormat"),
            names("java/util/", "ArrayDeque ArrayList Arrays BitSet Collection Collections Comparator Deque"
                    + " HashMap HashSet InputMismatchException Iterator LinkedHashMap LinkedHashSet LinkedList"
                    + " List ListIterator Locale Map Map$Entry NavigableMap NavigableSet"
                    + " NoSuchElementException Objects Optional OptionalDouble OptionalInt OptionalLong"
                    + " ConcurrentModificationException EmptyStackException Random"
                    + " PriorityQueue Queue Scanner Set SortedMap SortedSet Stack StringJoiner StringTokenizer"
                    + " TreeMap TreeSet Vector"),
            names("cotejo/", "Chance"),
            names("java/util/regex/", "Matcher Pattern"),
            names("java/util/stream/", "Collector Collectors DoubleStream IntStream LongStream Stream"));
    /** Classes of which only the MEMBERS may be used. */
    private static final Set<String> NAMED = union(
            names("java/lang/", "Class System invoke/MethodHandles invoke/MethodHandles$Lookup"
                    + " invoke/LambdaMetafactory invoke/StringConcatFactory runtime/ObjectMethods"),
            names("java/nio/charset/", "Charset"));
    private static final Set<String> MEMBERS = union(
            names("java/lang/System.", "arraycopy err exit in lineSeparator out"),
            names("java/lang/Class.", "desiredAssertionStatus getName getSimpleName"));
    /** What javac makes of a lambda, a concatenation and a record. */
    private static final Set<String> BOOTSTRAPS = names("java/lang/", "invoke/LambdaMetafactory.metafactory"
            + " invoke/StringConcatFactory.makeConcatWithConstants runtime/ObjectMethods.bootstrap");
    /** Whoever owns them, since a program's class may inherit them. */
    private static final Set<String> REFUSED = names("", "getBoolean getInteger getLong intern isProbablePrime"
            + " nextProbablePrime notify notifyAll setDefault skip skipNBytes transferTo"
            + " groupingByConcurrent toConcurrentMap toUnmodifiableMap toUnmodifiableSet unordered wait");
    private static final Set<String> HASHES = names("", "deepHashCode hash hashCode");
    /** Serve has a method of the same name for each, which acts on the case and not on the JVM. */
    private static final Set<String> REDIRECTED = names("java/lang/", "System.exit IO.readln");

    /** The program must start cold. The message completes "it ...". */
    static final class Unfit extends Exception {
        private static final long serialVersionUID = 1;

        Unfit(String reason) {
            super(reason);
        }
    }

    private final Map<String, Pool> own = new HashMap<>();

    private Screening() {}

    /** Takes class files by name, and returns them with their calls of the REDIRECTED methods sent to Serve. */
    static Map<String, byte[]> screen(Map<String, byte[]> files) throws IOException, Unfit {
        Screening program = new Screening();
        for (Map.Entry<String, byte[]> file : files.entrySet()) {
            String inPackage = file.getKey().substring(0, Math.max(0, file.getKey().lastIndexOf('/')));
            require(!isTaken(inPackage.replace('/', '.')), "has a class in " + inPackage);
            program.own.put(file.getKey(), new Pool(file.getValue()));
        }
        Map<String, byte[]> classes = new HashMap<>();
        for (Map.Entry<String, Pool> one : program.own.entrySet()) {
            program.check(one.getValue());
            classes.put(one.getKey(), one.getValue().redirected(REDIRECTED, "cotejo/Serve"));
        }
        return classes;
    }

    private static boolean isTaken(String name) {
        for (Module module : ModuleLayer.boot().modules()) {
            if (module.getPackages().contains(name)) {
                return true;
            }
        }
        return name.equals("cotejo");
    }

    private void check(Pool pool) throws IOException, Unfit {
        for (int index = 1; index < pool.tags.length; index++) {
            switch (pool.tags[index]) {
                case Pool.TEXT:
                    require(!pool.text(index).equals("finalize"), "has a finalizer");
                    break;
                case Pool.CLASS:
                    String name = pool.name(index);
                    checkTypes(name.startsWith("[") ? name : "L" + name + ";");
                    break;
                case Pool.FIELD:
                case Pool.METHOD:
                case Pool.INTERFACE_METHOD:
                    checkMember(pool.owner(index), pool.memberName(index), pool.descriptor(index));
                    break;
                default:
                    break;
            }
        }
    }

    private void checkMember(String owner, String name, String descriptor) throws Unfit {
        String member = owner + "." + name;
        if (BOOTSTRAPS.contains(member)) {
            return;
        }
        boolean isNew = name.equals("<init>");
        boolean opensAFile = isNew && owner.startsWith("java/io/Print") && descriptor.startsWith("(Ljava/lang/String;");
        // Their order is drawn once for each JVM.
        boolean isSalted = (owner.equals("java/util/Set") || owner.equals("java/util/Map"))
                && (name.startsWith("of") || name.equals("copyOf"));
        // What chance.rs has not sent to Chance is seeded by the clock.
        boolean isUnseeded = (owner.equals("java/util/Random") && isNew && descriptor.equals("()V"))
                || (name.equals("random") && owner.endsWith("Math"))
                || (member.equals("java/util/Collections.shuffle") && descriptor.equals("(Ljava/util/List;)V"));
        // The frames under `main` are the server's, which Serve notices only on stderr.
        boolean showsFrames = name.equals("printStackTrace") && !descriptor.equals("()V");
        boolean isRefused = REFUSED.contains(name) || name.startsWith("parallel")
                || opensAFile || isSalted || isUnseeded || showsFrames;
        require(!isRefused && (!NAMED.contains(owner) || MEMBERS.contains(member)), "uses " + member);
        checkTypes(descriptor);
        require(!HASHES.contains(name) || VALUES.contains(owner), "uses " + member);
    }

    private void checkTypes(String descriptor) throws Unfit {
        for (String type : types(descriptor)) {
            boolean isListed = WHOLE.contains(type) || NAMED.contains(type) || type.startsWith("java/util/function/");
            require(isListed || own.containsKey(type), "uses " + type);
        }
    }

    private static List<String> types(String descriptor) {
        List<String> types = new ArrayList<>();
        int start = descriptor.indexOf('L');
        while (start >= 0) {
            int end = descriptor.indexOf(';', start);
            types.add(descriptor.substring(start + 1, end));
            start = descriptor.indexOf('L', end);
        }
        return types;
    }

    private static void require(boolean holds, String otherwise) throws Unfit {
        if (!holds) {
            throw new Unfit(otherwise.replace('/', '.'));
        }
    }

    private static Set<String> names(String prefix, String words) {
        Set<String> names = new HashSet<>();
        for (String word : words.split(" ")) {
            names.add(prefix + word);
        }
        return names;
    }

    @SafeVarargs
    private static Set<String> union(Set<String>... sets) {
        Set<String> all = new HashSet<>();
        for (Set<String> set : sets) {
            all.addAll(set);
        }
        return all;
    }
}
