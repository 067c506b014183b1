package occam.selection;

import java.io.Serializable;
import java.time.Duration;
import java.util.Optional;

/** When a search must stop, by the wall clock so that it means the same on another machine. */
record Deadline(long epochMillis) implements Serializable {
    static final Deadline NEVER = new Deadline(Long.MAX_VALUE);

    static Deadline after(Optional<Duration> limit) {
        return limit.map(time -> new Deadline(System.currentTimeMillis() + Math.min(time.toMillis(), 1L << 60)))
                .orElse(NEVER);
    }

    boolean isSet() {
        return epochMillis != Long.MAX_VALUE;
    }

    boolean hasPassed() {
        return isSet() && millisLeft() <= 0;
    }

    long millisLeft() {
        return epochMillis - System.currentTimeMillis();
    }

    /** Returns the earlier deadline that leaves this share of the remaining time. */
    Deadline share(double share) {
        return isSet() ? new Deadline(System.currentTimeMillis() + (long) (share * millisLeft())) : this;
    }
}
