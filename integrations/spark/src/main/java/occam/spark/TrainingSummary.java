package occam.spark;

import java.util.List;
import occam.core.stats.Statistics;
import occam.pipeline.Selection;

/**
 * What a fit found beyond its model. Like Spark's own summaries, it is not saved.
 *
 * @param selection the whole posterior over subsets, and how accurate the search was
 * @param statistics the rows' statistics, from which other searches and fits need no further pass
 * @param droppedRows how many rows had a null or a NaN
 * @param warnings what the user should know before trusting the result; they are also logged
 */
public record TrainingSummary(Selection selection, Statistics statistics, long droppedRows, List<String> warnings) {
    /** Copies the warnings. */
    public TrainingSummary {
        warnings = List.copyOf(warnings);
    }
}
