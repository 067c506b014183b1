package occam.experiments.baseline;

import java.util.Arrays;
import occam.core.linalg.Dense;
import occam.core.linalg.Vector;
import org.ejml.data.DMatrixRMaj;
import org.ejml.dense.row.CommonOps_DDRM;
import org.ejml.dense.row.factory.DecompositionFactory_DDRM;
import org.ejml.interfaces.decomposition.EigenDecomposition_F64;

/** Ridge weights for any penalty, from one eigendecomposition of the smaller of XᵀX and XXᵀ. */
final class RidgePath {
    // With XᵀX/m = Σ d vvᵀ, the weights are Σ v (vᵀXᵀy/m) / (d + λ). These are each d and its numerator.
    private final double[] eigenvalues;
    private final double[][] numerators;
    private final int width;

    RidgePath(Standardised data) {
        width = data.width();
        int rows = data.rows();
        DMatrixRMaj transposed = new DMatrixRMaj(width, rows);
        for (int j = 0; j < width; j++) {
            System.arraycopy(data.column(j), 0, transposed.data, j * rows, rows);
        }
        boolean wide = width > rows;
        DMatrixRMaj products = wide
                ? CommonOps_DDRM.multTransA(transposed, transposed, null)
                : CommonOps_DDRM.multTransB(transposed, transposed, null);
        EigenDecomposition_F64<DMatrixRMaj> eigen = DecompositionFactory_DDRM.eig(true, true);
        if (width > 0 && !eigen.decompose(products)) {
            throw new IllegalStateException("The eigendecomposition for ridge did not converge.");
        }
        double[] target = wide ? data.column(width) : data.correlations(width);
        eigenvalues = new double[Math.min(width, rows)];
        numerators = new double[eigenvalues.length][];
        for (int k = 0; k < eigenvalues.length; k++) {
            DMatrixRMaj vector = eigen.getEigenVector(k).copy();
            CommonOps_DDRM.scale(Vector.dot(vector.data, target, target.length) / (wide ? rows : 1), vector);
            numerators[k] = (wide ? CommonOps_DDRM.mult(transposed, vector, null) : vector).data;
            eigenvalues[k] = Math.max(0, eigen.getEigenvalue(k).real / rows);
        }
    }

    double[] solve(double penalty) {
        double[] factors =
                Arrays.stream(eigenvalues).map(d -> 1 / (d + penalty)).toArray();
        return Dense.addCombination(new double[width], factors, numerators);
    }
}
