package occam.core.fit.prior;

import java.util.OptionalDouble;
import occam.core.fit.prior.RatioSearch.Held;
import occam.core.linalg.Vector;

/** A form of A. It sees the noise only through the reduced regression, so it works with every form of B. */
public interface WeightForm {
    /** Returns the best A and β. */
    Optimum maximise(Reduced data);

    /**
     * Returns V such that ∂ log evidence / ∂Bᵢᵢ = ½ (1/Bᵢᵢ − rᵢ² − xᵢᵀVxᵢ), the flat terms aside. It is the posterior
     * covariance unless A depends on B.
     */
    default Covariance spread(Optimum optimum, Ridge.Posterior posterior) {
        return optimum.ridge().seen(posterior);
    }

    /** Returns A = αI in the coordinates of a row space, which makes it scalar or a multiple of a given matrix. */
    static WeightForm scalar(RowSpace space, Held held) {
        return data -> RatioSearch.maximise(Ridge.of(data, space), held);
    }

    /** Returns A = XᵀBX / g. Where XᵀBX is singular, A⁻¹ is g times its pseudo-inverse. */
    static WeightForm zellner(RowSpace space, OptionalDouble g, double leastG, OptionalDouble beta) {
        Held held = new Held(OptionalDouble.empty(), beta, g, leastG);
        return new WeightForm() {
            @Override
            public Optimum maximise(Reduced data) {
                return RatioSearch.maximise(Ridge.of(data, space.alone()).orthonormal(), held);
            }

            /** With s = g/(1 + g) the misfit is s r_ML² + (1 − s) y² = r_MP² + (xᵀw_MP)²/g in every row. */
            @Override
            public Covariance spread(Optimum optimum, Ridge.Posterior posterior) {
                Vector mean = posterior.mean();
                double share = optimum.ratio() == 0 ? 0 : 1 / optimum.ratio();
                return Covariance.of(mean.size(), 0, new double[][] {mean.toArray()}, new double[][] {{share}});
            }
        };
    }
}
