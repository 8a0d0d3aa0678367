import java.io.File;
import java.util.Arrays;

/**
 * Runs Neo4j for as long as a file exists.
 *
 * Windows has no signal that asks a program to stop, so lexgraph asks through a file, on every system.
 * Janino compiles this at each start, as the bundled Java has no compiler.
 *
 * Arguments: the file, Neo4j's main class, and that class's own arguments.
 */
public class Launcher extends Thread {
    private final File keepRunning;
    private final File stop = new File("stop").getAbsoluteFile();
    /** If this is set, the server ends with that process. */
    private final Long owner = Long.getLong("lexgraph.owner");

    Launcher(String keepRunning) {
        this.keepRunning = new File(keepRunning).getAbsoluteFile();
        setDaemon(true);
    }

    public static void main(String[] arguments) throws Exception {
        new Launcher(arguments[0]).start();
        Object[] rest = {Arrays.copyOfRange(arguments, 2, arguments.length)};
        Class.forName(arguments[1]).getMethod("main", new Class[] {String[].class}).invoke(null, rest);
    }

    public void run() {
        while (keepRunning.exists() && (owner == null || ProcessHandle.of(owner.longValue()).isPresent())) {
            java.util.concurrent.locks.LockSupport.parkNanos(100000000L);
        }
        if (stop.exists()) {
            // This runs Neo4j's shutdown hook, which writes a checkpoint.
            System.exit(0);
        }
        // The folder was moved or deleted, and a checkpoint would be written to where it used to be.
        // Every committed transaction is in the log already.
        Runtime.getRuntime().halt(1);
    }
}
