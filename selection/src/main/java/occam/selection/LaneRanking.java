package occam.selection;

import java.util.Arrays;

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
        this.space = tree.target().space();
        this.evidence = tree.scorer().evidence();
        this.top = top;
        this.depth = depth;
        this.schurs = new double[depth + 1][Packed.row(depth + 1)];
        this.failed = new double[depth + 1];
        this.chosen = new int[tree.root().chosen.length];
    }

    void offer(Lanes.Seat seat, double[][][] schur, int lane) {
        for (int i = 0; i <= depth; i++) {
            for (int j = 0; j <= i; j++) {
                schurs[0][Packed.at(i, j)] = schur[i][j][lane];
            }
        }
        Arrays.fill(failed, Double.POSITIVE_INFINITY);
        System.arraycopy(seat.chosen, 0, chosen, 0, seat.chosenCount);
        visit(seat, depth, 0, space.room(seat.load));
    }

    private void visit(Lanes.Seat seat, int free, int added, int room) {
        double r = schurs[added][0];
        if (r < failed[added]) {
            double score = evidence.logBayesFactor(seat.load.rank() + added, ZellnerEvidence.clamp(r))
                    + space.logPrior(seat.load.counted() + added)
                    + seat.load.logOdds();
            if (score >= top.floor()) {
                top.offer(Subset.of(chosen, seat.chosenCount + added), score);
            } else {
                failed[added] = r;
            }
        }
        for (int place = 1; place <= free && added < room; place++) {
            Packed.eliminate(schurs[added], place, schurs[added + 1]);
            chosen[seat.chosenCount + added] = seat.units[place];
            visit(seat, place - 1, added + 1, room);
        }
    }
}
