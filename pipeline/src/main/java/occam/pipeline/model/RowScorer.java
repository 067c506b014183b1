package occam.pipeline.model;

import java.util.List;
import java.util.Map;
import java.util.Optional;
import java.util.function.ToDoubleFunction;
import java.util.stream.IntStream;
import occam.core.InvalidInputException;
import occam.core.encoding.Encoding;
import occam.core.encoding.Missing;
import occam.core.family.FamilyPredictor;
import occam.core.predict.AverageLine;
import occam.core.predict.ErrorLaw;
import occam.core.predict.NewRow;
import occam.core.predict.Predictor;
import occam.core.probability.Distribution;
import occam.core.probability.Exponentiated;

/** Turns new rows into a model's forecasts. It is safe to share between threads. */
final class RowScorer {
    final RowReader reader;
    final QuickMean quickMean;
    private final Model.Parts model;
    private final IntervalOf interval;
    private final RowGuesses guesses;

    /** The predictor's mean, from its line if it has one. A family's is that of its first linear predictor. */
    private final ToDoubleFunction<NewRow> regressionMean;

    /** A forecast, and the encoded row that it is for, which holds until the next is scored. */
    record Scored(Forecast forecast, NewRow row) {}

    RowScorer(Model.Parts model, boolean strict, IntervalOf interval) {
        this.model = model;
        this.interval = interval;
        Predictor predictor = model.predictor();
        boolean fills = model.encoding().extents().known()
                && !strict
                && !Missing.FAIL.toString().equals(model.provenance().options().get("missing"));
        Encoding encoding = fills ? model.encoding().filling() : model.encoding();
        List<Integer> roles =
                IntStream.range(0, encoding.layout().roles().size()).boxed().toList();
        this.reader = new RowReader(
                encoding, model.provenance(), predictor.usedColumns(), roles, predictor.requiredRoles(), strict);
        this.guesses = new RowGuesses(encoding, predictor.usedColumns());
        Optional<AverageLine> line = predictor.meanLine();
        this.quickMean = new QuickMean(model.encoding(), predictor.usedColumns(), line);
        if (predictor instanceof FamilyPredictor family) {
            this.regressionMean = family::firstLink;
        } else {
            this.regressionMean = row -> line.isPresent()
                    ? line.get().at(row::feature)
                    : predictor.predict(row).mean();
        }
    }

    Forecast forecast(double[] row, int position) {
        if (!reader.isEncoded(row)) {
            return only(reader.read(row, position)).forecast();
        }
        Distribution forecast = distribution(new NewRow(row, new double[0], position), RowGuesses.Guess.NONE);
        return new Forecast(forecast, Map.of(), List.of(), guesses.outside(column -> row[column]));
    }

    /** Scores a single row, or fails. */
    Scored only(EncodedRows one) {
        return score(one, 0, true).orElseThrow();
    }

    /** If the row has no forecast, {@link EncodedRows#problem} says why or, if {@code strict}, an error does. */
    Optional<Scored> score(EncodedRows rows, int row, boolean strict) {
        if (rows.problem(row).isPresent()) {
            return Optional.empty();
        }
        double[] features = rows.features(row);
        double[] roles = rows.roles(row);
        long position = rows.position(row);
        Map<String, String> unseen = rows.unseen(row);
        try {
            RowGuesses.Guess guess = guesses.guess(
                    rows.cells,
                    rows.first + row,
                    unseen.keySet(),
                    values -> regressionMean.applyAsDouble(new NewRow(values, roles, position)));
            NewRow encoded = new NewRow(guess.features().orElse(features), roles, position);
            List<String> missing = guesses.missing(rows.cells, rows.first + row);
            List<String> outside = guesses.outside(column -> rows.encoded(column, row));
            return Optional.of(
                    new Scored(new Forecast(distribution(encoded, guess), unseen, missing, outside), encoded));
        } catch (InvalidInputException e) {
            if (strict) {
                throw e;
            }
            rows.refuse(row, InvalidInputException.flagMessage(e));
            return Optional.empty();
        }
    }

    /** Returns the forecast in the user's units, with an error for guessed cells added on the scale of the regression. */
    private Distribution distribution(NewRow row, RowGuesses.Guess guessed) {
        Range range = model.range();
        boolean ofRow = interval == IntervalOf.ROW;
        if (model.predictor() instanceof FamilyPredictor family) {
            return range.times(Math.exp(family.offset(row)))
                    .applied(ofRow ? family.predict(row, guessed.unknown()) : family.mean(row, guessed.unknown()));
        }
        Distribution own = linear(row, guessed, ofRow);
        if (!model.encoding().logsTarget()) {
            // An interval keeps its width about a mean that had to move.
            double mean = range.equals(Range.ANY) ? 0 : own.mean();
            Distribution inside = range.nearest(mean) == mean ? own : Lines.moved(own, range.nearest(mean) - mean, 0);
            ErrorLaw errors = model.errors();
            return range.applied(errors == null || !ofRow ? inside : errors.applied(inside, row));
        }
        if (!ofRow) {
            // Noise on the logarithm raises the mean by a factor.
            double factor = new Exponentiated(linear(row, guessed, true)).mean() / new Exponentiated(own).mean();
            own = Lines.moved(own, Math.log(factor), 0);
        }
        return range.applied(new Exponentiated(own));
    }

    private Distribution linear(NewRow row, RowGuesses.Guess guessed, boolean withNoise) {
        Predictor predictor = model.predictor();
        Distribution own = withNoise ? predictor.predict(row) : Lines.combination(predictor, 1, row, true);
        return guessed.features().isEmpty() ? own : Lines.moved(own, guessed.shift(), guessed.variance());
    }
}
