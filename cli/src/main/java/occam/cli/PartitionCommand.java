package occam.cli;

import java.util.function.Function;
import occam.core.fit.GivenMatrix;
import occam.multilevel.PartitionOptions;
import occam.pipeline.Occam;
import occam.pipeline.Partitioning;
import occam.pipeline.Problem;
import occam.report.text.PartitionText;

/** {@code occam partition}. */
final class PartitionCommand extends AnalysisCommand<Partitioning> {

    PartitionCommand() {
        super(
                "Split the rows into blocks, each with its own regression, as the evidence supports.",
                PartitionOptions.DEFAULTS);
    }

    @Override
    Function<Problem, Partitioning> prepare(Invocation call, Function<String, GivenMatrix> matrices) {
        PartitionOptions partition = call.over(PartitionOptions.DEFAULTS);
        return problem -> Occam.partition(problem, partition);
    }

    @Override
    String text(Partitioning result, Invocation call) {
        return PartitionText.of(result);
    }

    @Override
    Json json(Partitioning result, Invocation call) {
        return PartitionJson.of(result);
    }
}
