package occam.experiments;

import java.util.Set;
import occam.core.Words;
import occam.core.family.Family;
import occam.report.format.Numbers;

/** What an experiment measures in each fold. */
public enum Metric {
    /** The root of the mean squared error on the test rows. */
    RMSE("RMSE", "Root mean squared error on the test rows; lower is better.", -1),
    /** The mean log predictive density of the test rows. */
    LOG_SCORE("Log score", "Mean log predictive density of the test rows, in nats; higher is better.", 3),
    /** The share of test rows inside their 95% predictive interval. */
    COVERAGE("Coverage", "Share of the test rows inside their 95% predictive interval; 0.95 is right.", 3),
    /** The mean of minus the log probability of the test rows' classes or counts. */
    LOG_LOSS(
            "Log loss",
            "Mean of minus the log probability of each test row's class or count, in nats; lower is better.",
            3),
    /** The area under the ROC curve; with several classes, the mean over each against the rest. */
    AUC(
            "AUC",
            "Chance that a test row of a class is ranked above one of another class; 0.5 is guessing and 1 is perfect.",
            3),
    /** The number of features selected. */
    SIZE("Model size", "Number of features selected.", 1),
    /** The share of the selected features that are true, or 1 if none is selected. */
    PRECISION("Precision", "Share of the selected features that are true, or 1 if none is selected.", 2),
    /** The share of the true features that are selected. */
    RECALL("Recall", "Share of the true features that are selected.", 2),
    /** The share of the selected features that are false, whose mean is the false discovery rate. */
    FDR("False discovery rate", "Share of the selected features that are false, or 0 if none is selected.", 3),
    /** The mean error of the true features' coefficients, counted away from zero. */
    BIAS("Bias", "Mean error of the true features' coefficients, counted away from zero; shrinkage is negative.", -1),
    /** The root of the mean squared error of all the coefficients. */
    COEFFICIENT_RMSE("Coefficients' RMSE", "Root mean squared error of all the coefficients; lower is better.", -1),
    /** The share of the true features' coefficients that lie in their 95% interval. */
    COEFFICIENT_COVERAGE("Coefficients' coverage", "Share of the true features' 95% intervals that hold the truth.", 3),
    /** Hubert and Arabie's (1985) agreement between a partition of the training rows and their true regimes. */
    ADJUSTED_RAND("Adjusted Rand index", "Agreement of blocks and true regimes: 1 if the same, 0 as by chance.", 3),
    /** Nogueira, Sechidis and Brown's (2018) agreement between the folds' selections. */
    STABILITY("Stability", "Agreement between the folds' selections: 1 if they are the same, 0 as by chance.", 2),
    /** The base-10 logarithm of the condition number of the selected standardised columns; 16 if they are singular. */
    CONDITION(
            "Log condition number",
            "Base-10 logarithm of the condition number of the selected columns, standardised; 16 means singular.",
            2),
    /** Seconds to fit and predict on one thread. */
    TIME("Seconds", "Seconds to fit and predict one fold on one thread. They differ from run to run.", -1);

    /** Those that a fit to all the rows lacks. */
    static final Set<Metric> OF_FOLDS = Set.of(RMSE, LOG_SCORE, COVERAGE, LOG_LOSS, AUC, STABILITY);

    /** Those that cannot exceed 1. */
    static final Set<Metric> AT_MOST_ONE =
            Set.of(AUC, COVERAGE, PRECISION, RECALL, FDR, COEFFICIENT_COVERAGE, ADJUSTED_RAND, STABILITY);

    /** Those that compare coefficients with the true ones. */
    static final Set<Metric> OF_COEFFICIENTS = Set.of(BIAS, COEFFICIENT_RMSE, COEFFICIENT_COVERAGE);

    private final String title;
    private final String meaning;
    private final int places;

    Metric(String title, String meaning, int places) {
        this.title = title;
        this.meaning = meaning;
        this.places = places;
    }

    /** Reads a metric as a spec spells it, such as {@code log-score}. */
    public static Metric parse(String text) {
        return Words.choice("metric", text, Metric.class);
    }

    /** Returns its name in a heading. */
    public String title() {
        return title;
    }

    /** Returns a sentence that defines it. */
    public String meaning() {
        return meaning;
    }

    /** Writes a value to this metric's decimal places or, if it has units, to the given significant digits. */
    public String format(double value, int digits) {
        return places < 0 ? Numbers.significant(value, digits) : Numbers.fixed(value, places);
    }

    /** Returns whether it means anything for this kind of target. */
    boolean suits(Family family) {
        return switch (this) {
            case RMSE, BIAS, COEFFICIENT_RMSE, COEFFICIENT_COVERAGE -> !family.hasManyClasses();
            case LOG_SCORE -> family == Family.GAUSSIAN;
            case COVERAGE -> !family.hasClasses();
            case LOG_LOSS -> family != Family.GAUSSIAN;
            case AUC -> family.hasClasses();
            default -> true;
        };
    }

    /** Returns 1 if more is better, −1 if less is, and otherwise 0. */
    int direction() {
        return switch (this) {
            case LOG_SCORE, AUC, PRECISION, RECALL, ADJUSTED_RAND, STABILITY -> 1;
            case RMSE, LOG_LOSS, FDR, COEFFICIENT_RMSE -> -1;
            default -> 0;
        };
    }

    /** Returns whether each fold has a value that is the same in every run. */
    boolean isRepeatablePerFold() {
        return this != STABILITY && this != TIME;
    }

    @Override
    public String toString() {
        return Words.spelling(this);
    }
}
