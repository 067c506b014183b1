package occam.pipeline;

import java.util.List;
import java.util.Optional;
import occam.core.Decision;
import occam.core.InvalidInputException;
import occam.core.encoding.ColumnSummary;
import occam.core.encoding.Encoding;
import occam.core.family.Family;
import occam.core.family.Response;
import occam.core.fit.Noise;
import occam.pipeline.model.Model;

/** The immutable result of selecting, fitting, comparing or partitioning. */
public interface Analysis {
    /** Returns what was read, the warnings and the times. */
    Summary summary();

    /** Returns the model, which predicts and transforms new rows and can be saved. */
    Model model();

    /** Returns how the table's columns became those that have coefficients. */
    default Encoding encoding() {
        return model().encoding();
    }

    /** Returns the target's family and labels, unless it is Gaussian. */
    default Optional<Response> response() {
        return model().response();
    }

    /** Returns the target's family. */
    default Family family() {
        return response().map(Response::family).orElse(Family.GAUSSIAN);
    }

    /** Returns what the analysis chose for itself and why, in order. */
    default List<Decision> decisions() {
        return List.of();
    }

    /** Returns the forms of the noise, named or chosen, of an analysis that has just one. */
    default Noise dependence() {
        return Noise.SCALAR;
    }

    /** Returns how many rows were used. */
    default long rows() {
        return summary().rows();
    }

    /** Returns what the user should know before trusting the result, with Java's names for the options. */
    default List<String> warnings() {
        return summary().warnings().stream().map(InvalidInputException::forJava).toList();
    }

    /** Returns how each column of the table was read. */
    default List<ColumnSummary> columns() {
        return summary().columns();
    }

    /** Returns the time spent in passes over the table. */
    default double readSeconds() {
        return summary().readSeconds();
    }

    /** Returns the rest of the time. */
    default double computeSeconds() {
        return summary().computeSeconds();
    }
}
