package occam.core;

/** Hears how far a long job has come. It is called on the thread that started the job. */
@FunctionalInterface
public interface Progress {
    /** Ignores progress. */
    Progress NONE = (task, fraction) -> {};

    /** Reports that {@code fraction} of the task, from 0 to 1, is done. */
    void update(String task, double fraction);
}
