package occam.report.text;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.List;
import java.util.Map;
import occam.pipeline.validation.Validation;
import occam.report.ResultTable;
import occam.report.format.Numbers;

/** What an analysis scored on rows that it had not seen, and how often it kept each feature. */
public final class ValidationText {
    private static final int MOST_SHOWN = 20;

    private ValidationText() {}

    /** Returns the text for a terminal. */
    public static String of(Validation validation) {
        return Layouts.of(tables(validation), summary(validation));
    }

    /** Returns the sentences of {@link #of}. */
    public static List<String> summary(Validation validation) {
        return List.of("The whole analysis was repeated in " + validation.folds() + " folds (" + validation.scheme()
                + "), and predicted "
                + Numbers.count(validation.rows(), "row")
                + (validation.unscored() == 0
                        ? "."
                        : "; " + Numbers.count(validation.unscored()) + " more could not be scored.")
                + (validation.outside() == 0
                        ? ""
                        : " Of those predicted, " + Numbers.count(validation.outside())
                                + " lay far outside their fold's training data, and may make up most of the error."));
    }

    /** Returns the scores and, for a selection, the features that any fold kept. */
    public static List<ResultTable> tables(Validation validation) {
        List<Map.Entry<String, Validation.Score>> scores = new ArrayList<>();
        scores.add(Map.entry("The model", validation.forecast()));
        validation.keptAlone().ifPresent(score -> scores.add(Map.entry("The kept features alone", score)));
        scores.add(Map.entry("No feature", new Validation.Score(validation.featurelessError(), Double.NaN, 0.5)));
        ResultTable.Builder<Map.Entry<String, Validation.Score>> table = ResultTable.of("Out of sample", scores)
                .text("Forecast from", Map.Entry::getKey)
                .number(validation.loss(), score -> score.getValue().error());
        if (!Double.isNaN(validation.forecast().coverage())) {
            table.number(
                    "95% coverage",
                    score -> score.getValue().coverage(),
                    share -> Double.isNaN(share) ? "" : Numbers.fixed(100 * share, 1) + "%");
        }
        if (!Double.isNaN(validation.forecast().auc())) {
            table.fixed("AUC", score -> score.getValue().auc(), 3);
        }
        ResultTable errors = table.build();
        List<Map.Entry<String, Double>> kept = validation.kept().entrySet().stream()
                .filter(feature -> feature.getValue() > 0)
                .sorted(Map.Entry.comparingByValue(Comparator.reverseOrder()))
                .toList();
        if (validation.keptAlone().isEmpty() || kept.isEmpty()) {
            return List.of(errors);
        }
        return List.of(
                errors,
                ResultTable.of("How often each feature was kept", kept)
                        .text("Feature", Map.Entry::getKey)
                        .count("Folds", feature -> Math.round(feature.getValue() * validation.folds()))
                        .bar(Map.Entry::getValue)
                        .inTerminal(kept.subList(0, Math.min(MOST_SHOWN, kept.size())), "feature")
                        .build());
    }
}
