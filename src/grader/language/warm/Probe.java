import java.util.Scanner;

/**
 * A typical first-year program. It is run cold to learn how long a JVM takes to start, and each new server
 * must repeat that run byte for byte. It ends in an uncaught exception, to try that too.
 */
public final class Probe {
    private Probe() {}

    public static void main(String[] words) {
        Scanner in = new Scanner(System.in);
        System.out.println(in.nextLine().toUpperCase());
        System.err.println("a\u00f1o");
        System.out.printf("%d %.2f%n", in.nextInt(), in.nextDouble());
        in.next();
    }
}
