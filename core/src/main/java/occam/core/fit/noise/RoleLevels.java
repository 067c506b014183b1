package occam.core.fit.noise;

import java.util.Arrays;
import java.util.List;
import java.util.function.IntToDoubleFunction;
import java.util.stream.IntStream;
import occam.core.Words;
import occam.core.data.Dataset;

/** The levels of a role that occur in the rows, numbered in the order of their codes. */
final class RoleLevels {
    final int role;
    final int[] ofRow;
    final int[] sizes;
    private final double[] codes;
    private final List<String> labels;

    RoleLevels(Dataset data, String column) {
        role = data.layout().role(column);
        labels = data.layout().roles().get(role).levels();
        double[] sorted = data.role(column).clone();
        Arrays.sort(sorted);
        codes = IntStream.range(0, sorted.length)
                .filter(i -> i == 0 || Double.compare(sorted[i], sorted[i - 1]) != 0)
                .mapToDouble(i -> sorted[i])
                .toArray();
        ofRow = Arrays.stream(data.role(column))
                .mapToInt(code -> Arrays.binarySearch(codes, code))
                .toArray();
        sizes = new int[codes.length];
        for (int level : ofRow) {
            sizes[level]++;
        }
    }

    int count() {
        return codes.length;
    }

    List<Double> codes() {
        return Arrays.stream(codes).boxed().toList();
    }

    String name(int level) {
        double code = codes[level];
        return code >= 0 && code < labels.size() ? labels.get((int) code) : Words.spelling(code);
    }

    /** Returns the mean of the rows' values in each level. */
    double[] means(IntToDoubleFunction value) {
        double[] means = new double[count()];
        for (int i = 0; i < ofRow.length; i++) {
            means[ofRow[i]] += value.applyAsDouble(i);
        }
        Arrays.setAll(means, level -> means[level] / sizes[level]);
        return means;
    }

    /** Returns the sum of the values in each level. */
    double[] sums(double[] values) {
        double[] sums = new double[count()];
        for (int i = 0; i < values.length; i++) {
            sums[ofRow[i]] += values[i];
        }
        return sums;
    }
}
