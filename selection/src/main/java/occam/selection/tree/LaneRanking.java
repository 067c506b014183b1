package occam.selection.tree;

import java.util.Arrays;
import occam.selection.linear.ZellnerEvidence;
import occam.selection.space.ModelSpace;
import occam.selection.space.Subset;
import occam.selection.space.TopModels;

/** Walks one lane again, to name the models in it that rank. Few lanes have any. */
final class LaneRanking {
    private final ModelSpace space;
    private final ZellnerEvidence evidence;
    private final TopModels top;
    private final int depth;

    /** By the number of columns added. */
    private final double[][] schurs;

    /** By the number of columns added: the best 1 − R² that failed to rank, since worse ones need no logarithm. */
    private final double[] failed;

    private final int[] chosen;

    LaneRanking(Tree tree, int depth, TopModels top) {
        this.space = tree.scorer().space();
        this.evidence = tree.scorer().evidence();
        this.top = top;
        this.depth = depth;
        this.schurs = new double[depth + 1][Packed.row(depth + 1)];
        this.failed = new double[depth + 1];
        this.chosen = new int[tree.root().chosen.length];
    }

    void offer(Lanes.LaneNode held, double[][][] schur, int lane) {
        for (int i = 0; i <= depth; i++) {
            for (int j = 0; j <= i; j++) {
                schurs[0][Packed.at(i, j)] = schur[i][j][lane];
            }
        }
        Arrays.fill(failed, Double.POSITIVE_INFINITY);
        System.arraycopy(held.chosen, 0, chosen, 0, held.chosenCount);
        visit(held, depth, 0, space.spareSize(held.totals));
    }

    private void visit(Lanes.LaneNode held, int free, int added, int spareSize) {
        double r = schurs[added][0];
        if (r < failed[added]) {
            double score = evidence.logBayesFactor(held.totals.rank() + added, ZellnerEvidence.clamp(r))
                    + space.logPrior(held.totals.counted() + added)
                    + held.totals.logOdds();
            if (score >= top.floor()) {
                top.offer(Subset.of(chosen, held.chosenCount + added), score);
            } else {
                failed[added] = r;
            }
        }
        for (int place = 1; place <= free && added < spareSize; place++) {
            Packed.eliminate(schurs[added], place, schurs[added + 1]);
            chosen[held.chosenCount + added] = held.units[place];
            visit(held, place - 1, added + 1, spareSize);
        }
    }
}
