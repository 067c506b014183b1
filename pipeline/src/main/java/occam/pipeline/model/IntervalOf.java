package occam.pipeline.model;

/** What a forecast's distribution, and so its interval, describes. */
public enum IntervalOf {
    /** One new row's target, noise included. */
    ROW,
    /** The mean target of all rows with these features. */
    MEAN
}
