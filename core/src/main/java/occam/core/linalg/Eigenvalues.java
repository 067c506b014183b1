package occam.core.linalg;

import java.util.Arrays;
import org.ejml.data.DMatrixRMaj;
import org.ejml.dense.row.decomposition.eig.symm.SymmetricQREigenHelper_DDRM;
import org.ejml.dense.row.decomposition.eig.symm.SymmetricQrAlgorithm_DDRM;
import org.ejml.dense.row.decomposition.hessenberg.TridiagonalDecompositionHouseholder_DDRM;

/**
 * The eigenvalues of a symmetric matrix, and one vector's coordinates along its eigenvectors. The evidence needs no
 * more, and leaving the eigenvectors out saves most of a full decomposition's work.
 */
public record Eigenvalues(Vector values, Vector coordinates) {
    /** Reducing the bordered matrix [0 vᵀ; v M] makes M tridiagonal in a basis whose first axis lies along v. */
    public static Eigenvalues of(double[][] symmetric, double[] vector) {
        int size = vector.length;
        if (size == 0) {
            return new Eigenvalues(Vector.of(), Vector.of());
        }
        DMatrixRMaj bordered = new DMatrixRMaj(size + 1, size + 1);
        System.arraycopy(vector, 0, bordered.data, 1, size);
        for (int i = 0; i < size; i++) {
            bordered.set(i + 1, 0, vector[i]);
            System.arraycopy(symmetric[i], 0, bordered.data, bordered.getIndex(i + 1, 1), size);
        }
        var reduction = new TridiagonalDecompositionHouseholder_DDRM();
        reduction.decompose(bordered);
        double[] diagonal = new double[size + 1];
        double[] beside = new double[size];
        reduction.getDiagonal(diagonal, beside);
        double[] coordinates = new double[size];
        coordinates[0] = beside[0];

        var tridiagonal = new SymmetricQREigenHelper_DDRM() {
            @Override
            protected void updateQ(int i, int j, double cos, double sin) {
                double first = coordinates[i];
                coordinates[i] = cos * first + sin * coordinates[j];
                coordinates[j] = cos * coordinates[j] - sin * first;
            }
        };
        tridiagonal.init(Arrays.copyOfRange(diagonal, 1, size + 1), Arrays.copyOfRange(beside, 1, size), size);
        // EJML reports its rotations only if it has a matrix to apply them to, and takes no closed-form shortcut.
        tridiagonal.setQ(new DMatrixRMaj(0, 0));
        var steps = new SymmetricQrAlgorithm_DDRM(tridiagonal);
        steps.setFastEigenvalues(false);
        if (!steps.process(size, null, null)) {
            throw Dense.singular();
        }
        return new Eigenvalues(Vector.tabulate(size, steps::getEigenvalue), Vector.of(coordinates));
    }
}
