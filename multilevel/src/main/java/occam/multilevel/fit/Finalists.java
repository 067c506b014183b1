package occam.multilevel.fit;

import java.util.List;
import java.util.Optional;
import occam.core.linalg.Matrix;
import occam.core.predict.Predictor;
import occam.multilevel.BlockFit;
import occam.multilevel.ChangePoints;
import occam.multilevel.Explanation;
import occam.multilevel.MultilevelFit;
import occam.multilevel.block.BlockEvidence;
import occam.multilevel.search.FoundPartition;
import occam.multilevel.search.PartitionTask;

/**
 * The partitions that a fit reports, the chosen one first.
 *
 * @param method how that one was found
 * @param evidence the hyperparameters at which they were scored
 */
record Finalists(PartitionTask task, List<Weighed> ranked, MultilevelFit.Search method, BlockEvidence evidence) {
    record Weighed(FoundPartition partition, double probability) {}

    FoundPartition best() {
        return ranked.get(0).partition();
    }

    /** Takes the chosen partition's blocks, and the membership of each row of the sample. */
    MultilevelFit fit(
            List<BlockFit> blocks,
            Matrix.Entries membership,
            List<Explanation> explanations,
            Optional<ChangePoints> changePoints,
            Predictor best,
            Predictor averaged,
            List<String> warnings) {
        return new MultilevelFit(
                task.data().layout(),
                ranked.stream()
                        .map(each -> task.partition(each.partition(), each.probability()))
                        .toList(),
                blocks,
                task.byDataRow(membership),
                explanations,
                task.logBayesFactor(explanations, blocks.size()),
                changePoints,
                method,
                evidence.hyperparameters(),
                best,
                averaged,
                warnings);
    }
}
