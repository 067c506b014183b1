package occam.selection.search;

import java.io.Serializable;
import java.time.Duration;
import java.util.Optional;

/** When a search must stop, by the wall clock so that it means the same on another machine. */
public record Deadline(long epochMillis) implements Serializable {
    public static final Deadline NEVER = new Deadline(Long.MAX_VALUE);

    public static Deadline after(Optional<Duration> limit) {
        return limit.map(time -> new Deadline(System.currentTimeMillis() + Math.min(time.toMillis(), 1L << 60)))
                .orElse(NEVER);
    }

    public boolean isSet() {
        return epochMillis != Long.MAX_VALUE;
    }

    public boolean hasPassed() {
        return isSet() && millisLeft() <= 0;
    }

    public long millisLeft() {
        return epochMillis - System.currentTimeMillis();
    }

    /** Returns the earlier deadline that leaves this share of the remaining time. */
    public Deadline share(double share) {
        return isSet() ? new Deadline(System.currentTimeMillis() + (long) (share * millisLeft())) : this;
    }
}
