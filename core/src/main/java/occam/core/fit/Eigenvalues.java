package occam.core.fit;

import java.util.Arrays;
import occam.core.linalg.Vector;

/**
 * The eigenvalues of a symmetric matrix, and one vector's coordinates along its eigenvectors. The evidence needs no
 * more, and leaving the eigenvectors out saves most of a full decomposition's work. Householder reduction, then
 * implicit QR steps with Wilkinson's shift (Golub and Van Loan, §8.3), each applied to the vector as well.
 */
final class Eigenvalues {
    final double[] values;
    final double[] coordinates;
    private final double[] beside;

    Eigenvalues(double[][] symmetric, double[] vector) {
        int size = vector.length;
        values = new double[size];
        beside = new double[size];
        coordinates = vector.clone();
        double[][] matrix = new double[size][];
        Arrays.setAll(matrix, i -> symmetric[i].clone());
        for (int last = size - 1; last >= 0; last--) {
            values[last] = matrix[last][last];
            if (last > 0) {
                beside[last - 1] = reflect(matrix, last);
            }
        }
        diagonalise();
    }

    /** Reflects the leading block so that a row has one entry left of its diagonal, and returns that entry. */
    private double reflect(double[][] matrix, int last) {
        double[] v = Arrays.copyOf(matrix[last], last);
        double others = Vector.dot(v, v, last - 1);
        if (others == 0) {
            return v[last - 1];
        }
        double entry = -Math.copySign(Math.sqrt(others + v[last - 1] * v[last - 1]), v[last - 1]);
        v[last - 1] -= entry;
        Dense.scale(v, Math.sqrt(2 / (others + v[last - 1] * v[last - 1])));
        // With H = I − vvᵀ, HAH = A − vwᵀ − wvᵀ for w = Av − ½(vᵀAv)v.
        double[] w = Dense.addCombination(new double[last], v, matrix);
        Dense.addScaled(w, -Vector.dot(v, w, last) / 2, v, last);
        for (int i = 0; i < last; i++) {
            subtractPair(matrix[i], v[i], w, w[i], v);
        }
        Dense.addScaled(coordinates, -Vector.dot(v, coordinates, last), v, last);
        return entry;
    }

    private static void subtractPair(double[] row, double a, double[] first, double b, double[] second) {
        for (int j = 0; j < first.length; j++) {
            row[j] -= a * first[j] + b * second[j];
        }
    }

    private void diagonalise() {
        int end = values.length - 1;
        while (end > 0) {
            int start = end;
            while (start > 0 && couples(start - 1)) {
                start--;
            }
            if (start == end) {
                end--;
            } else {
                chase(start, end);
            }
        }
    }

    private boolean couples(int i) {
        return Math.abs(beside[i]) > Math.ulp(Math.abs(values[i]) + Math.abs(values[i + 1]));
    }

    /** One shifted QR step: rotations chase a bulge down the block. */
    private void chase(int start, int end) {
        double half = (values[end - 1] - values[end]) / 2;
        double coupling = beside[end - 1];
        double shift = values[end] - coupling * (coupling / (half + Math.copySign(Math.hypot(half, coupling), half)));
        double x = values[start] - shift;
        double bulge = beside[start];
        for (int i = start; i < end; i++) {
            double length = Math.hypot(x, bulge);
            double cos = length == 0 ? 1 : x / length;
            double sin = length == 0 ? 0 : bulge / length;
            if (i > start) {
                beside[i - 1] = length;
            }
            rotate(i, cos, sin);
            x = beside[i];
            if (i + 1 < end) {
                bulge = sin * beside[i + 1];
                beside[i + 1] *= cos;
            }
        }
    }

    private void rotate(int i, double cos, double sin) {
        double turn = sin * (values[i + 1] - values[i]) + 2 * cos * beside[i];
        values[i] += sin * turn;
        values[i + 1] -= sin * turn;
        beside[i] = cos * turn - beside[i];
        double first = coordinates[i];
        coordinates[i] = cos * first + sin * coordinates[i + 1];
        coordinates[i + 1] = cos * coordinates[i + 1] - sin * first;
    }
}
