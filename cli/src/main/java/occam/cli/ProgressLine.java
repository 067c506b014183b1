package occam.cli;

import java.io.PrintWriter;
import java.util.Timer;
import java.util.TimerTask;
import java.util.function.LongSupplier;
import occam.core.Progress;
import org.jspecify.annotations.Nullable;

/** Shows how far a long job has come and the time left: in place on a terminal, and now and then in a log. */
final class ProgressLine implements Progress, AutoCloseable {
    private static final long SECOND = 1_000_000_000;
    private static final long TERMINAL_PAUSE = SECOND / 5;
    private static final long LOG_PAUSE = 10 * SECOND;

    /** The time left cannot be told from a task's first moments. */
    private static final long SHORTEST_BASIS = SECOND / 2;

    /** Nor from a small share of it, unless that took long: code is slow until it is compiled. */
    private static final double LEAST_SHARE = 0.1;

    private static final long TICK_MILLIS = 250;

    private final PrintWriter err;
    private final boolean terminal;
    private final LongSupplier clock;
    private String task = "";
    private long taskStarted;
    private double startFraction;
    private double lastFraction;
    private long due;
    private int shown;
    private @Nullable Timer ticker;

    @SuppressWarnings("SystemConsoleNull") // JDK 22 to 24 always give a console, which only makes a log less tidy
    ProgressLine(PrintWriter err) {
        this(err, System.console() != null, System::nanoTime);
        ticker = new Timer(true);
        ticker.schedule(
                new TimerTask() {
                    @Override
                    public void run() {
                        tick();
                    }
                },
                TICK_MILLIS,
                TICK_MILLIS);
    }

    ProgressLine(PrintWriter err, boolean terminal, LongSupplier clock) {
        this.err = err;
        this.terminal = terminal;
        this.clock = clock;
        this.due = clock.getAsLong() + (terminal ? SECOND : 2 * SECOND);
    }

    @Override
    public synchronized void update(String name, double fraction) {
        long now = clock.getAsLong();
        if (!name.equals(task) || fraction < lastFraction) {
            task = name;
            taskStarted = now;
            startFraction = fraction;
        }
        lastFraction = fraction;
        if (now - due < 0 || now - taskStarted < SHORTEST_BASIS || !(fraction > startFraction && fraction < 1)) {
            return;
        }
        due = now + (terminal ? TERMINAL_PAUSE : LOG_PAUSE);
        double secondsLeft = (double) (now - taskStarted) / SECOND * (1 - fraction) / (fraction - startFraction);
        boolean known = fraction - startFraction >= LEAST_SHARE || now - taskStarted >= LOG_PAUSE;
        show(task + ": " + (int) (100 * fraction) + "%" + (known ? ", about " + duration(secondsLeft) + " left" : ""));
    }

    /** Shows a task that cannot say how far it has come, once it has taken two seconds. */
    synchronized void tick() {
        long now = clock.getAsLong();
        if (!task.isEmpty() && now - taskStarted >= 2 * SECOND && now - due >= SECOND / 2) {
            due = now + (terminal ? SECOND / 2 : LOG_PAUSE);
            show(task + ": " + duration((double) (now - taskStarted) / SECOND) + " so far");
        }
    }

    /** Wipes the line, so that what follows starts on a clean one. */
    @Override
    public synchronized void close() {
        task = "";
        if (ticker != null) {
            ticker.cancel();
        }
        if (shown > 0) {
            err.print("\r" + " ".repeat(shown) + "\r");
            err.flush();
        }
        shown = 0;
    }

    private void show(String line) {
        if (terminal) {
            err.print("\r" + line + " ".repeat(Math.max(0, shown - line.length())));
            shown = line.length();
        } else {
            err.println(line);
        }
        err.flush();
    }

    private static String duration(double seconds) {
        if (seconds < 90) {
            return Math.max(1, Math.round(seconds)) + " s";
        }
        return seconds < 90 * 60 ? Math.round(seconds / 60) + " min" : Math.round(seconds / 3600) + " h";
    }
}
