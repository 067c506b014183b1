package example;

import java.util.Comparator;
import java.util.Map;
import java.util.stream.IntStream;
import occam.core.Words;
import occam.core.data.Dataset;
import occam.core.predict.Predictor;
import occam.experiments.baseline.LeastSquares;
import occam.experiments.method.Method;
import occam.experiments.method.NumericMethod;
import org.apache.commons.math3.stat.correlation.PearsonsCorrelation;

/** Least squares on the columns that correlate most with the target. */
public record Strongest(int count) implements NumericMethod {
    public Strongest() {
        this(3);
    }

    @Override
    public Map<String, String> describe() {
        return Map.of("count", Integer.toString(count));
    }

    @Override
    public Method with(String option, String text) {
        return new Strongest(Words.count(option, text));
    }

    @Override
    public Predictor train(Dataset training, long seed) {
        PearsonsCorrelation pearson = new PearsonsCorrelation();
        int[] columns = IntStream.range(0, training.layout().width())
                .boxed()
                .sorted(Comparator.comparingDouble(
                        j -> -Math.abs(pearson.correlation(training.column(j), training.target()))))
                .limit(count)
                .mapToInt(j -> j)
                .toArray();
        return LeastSquares.on(training, columns);
    }
}
