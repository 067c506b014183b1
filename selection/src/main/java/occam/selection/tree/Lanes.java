package occam.selection.tree;

import java.util.Arrays;
import occam.selection.linear.LaneMath;
import occam.selection.space.UnitTotals;

/**
 * Walks the last levels of the tree under many nodes at once, one lane for each, so that every step is a vector loop.
 * It is for one thread.
 */
final class Lanes {
    /** Enough to hide the cost of starting a loop. With its header an array then fills 63 cache lines exactly. */
    static final int WIDTH = 502;

    /** Under a tighter cap most of a lane's models would not be allowed. */
    private static final int LEAST_SPARE = 3;

    private final int depth;
    private final TreeTally tally;
    private final LaneWeights weights;
    private final LaneRanking ranking;

    /** Level p has p places, and the lanes' own nodes are at the last. */
    private final LaneLevel[] levels;

    private final LaneLevel top;
    private final LaneNode[] nodes = new LaneNode[WIDTH];

    /** The nodes' {@link Slopes}, by column that is in, then by place with the variance last. */
    private final double[][][] slopes;

    private final double[][] bySize;
    private final double[][] byPlace;

    /** The sum of the squared weights, which only a lane with a top model brings near that model's. */
    private final double[] squares = new double[WIDTH];

    private final double[][] moments;
    private int count;
    private int slopeCount;

    /** Who is in a lane. */
    static final class LaneNode {
        final int[] chosen;
        final int[] included;
        final int[] units;
        final int[] columns;
        int chosenCount;
        int includedCount;
        UnitTotals totals = UnitTotals.NONE;

        LaneNode(Node like, int depth) {
            chosen = new int[like.chosen.length];
            included = new int[like.slopes.columns.length];
            units = new int[depth + 1];
            columns = new int[depth + 1];
        }

        void take(Node node) {
            chosenCount = node.chosenCount;
            includedCount = node.slopes.count;
            totals = node.totals;
            System.arraycopy(node.chosen, 0, chosen, 0, chosenCount);
            System.arraycopy(node.slopes.columns, 0, included, 0, includedCount);
            System.arraycopy(node.units, 0, units, 0, units.length);
            System.arraycopy(node.columns, 0, columns, 0, columns.length);
        }
    }

    Lanes(Tree tree, int depth, TreeTally tally) {
        this.depth = depth;
        this.tally = tally;
        this.weights = new LaneWeights(tree, depth, WIDTH);
        this.ranking = new LaneRanking(tree, depth, tally.top);
        this.levels = new LaneLevel[depth + 2];
        Arrays.setAll(levels, size -> new LaneLevel(size, WIDTH));
        this.top = levels[depth + 1];
        Arrays.setAll(nodes, lane -> new LaneNode(tree.root(), depth));
        this.slopes = new double[tree.root().slopes.columns.length][][];
        this.bySize = new double[depth + 1][WIDTH];
        this.byPlace = new double[depth + 1][WIDTH];
        this.moments = new double[depth + 3][WIDTH];
    }

    /** Returns whether a surveyed node has this many undecided columns, and every set of them is a possible model. */
    static boolean suits(Node node, int depth) {
        return node.free == depth
                && node.isSimple()
                && node.full.isRegular()
                && !node.overlaps()
                && node.spareSize() >= LEAST_SPARE;
    }

    /** Takes a node that {@link #suits}, unless its weights could overflow. Its models count by {@link #flush}. */
    boolean offer(Node node) {
        if (!weights.load(count, node, tally.logUnit())) {
            return false;
        }
        nodes[count].take(node);
        for (int i = 0, at = 0; i <= depth; i++) {
            for (int j = 0; j <= i; j++) {
                top.schur[i][j][count] = node.schur[at++];
            }
        }
        for (; slopeCount < node.slopes.count; slopeCount++) {
            slopes[slopeCount] = new double[depth + 2][WIDTH];
        }
        for (int c = 0; c < node.slopes.count; c++) {
            for (int place = 0; place <= depth; place++) {
                slopes[c][place][count] = node.slopes.byPlace[place][c];
            }
            slopes[c][depth + 1][count] = node.slopes.variances[c];
        }
        if (++count == WIDTH) {
            flush();
        }
        return true;
    }

    /** Walks the lanes that are taken, and adds their models to the tally. */
    void flush() {
        visit(top, depth, 0);
        int mostIncluded = 0;
        for (int lane = 0; lane < count; lane++) {
            addUndecided(nodes[lane], lane);
            mostIncluded = Math.max(mostIncluded, nodes[lane].includedCount);
        }
        for (int c = 0; c < mostIncluded; c++) {
            addIncluded(c);
        }
        offerTopModels();
        tally.models += (long) count << depth;
        for (int i = 0; i <= depth; i++) {
            Arrays.fill(bySize[i], 0);
            Arrays.fill(byPlace[i], 0);
        }
        Arrays.fill(squares, 0);
        weights.clear();
        count = 0;
    }

    private void visit(LaneLevel level, int free, int added) {
        weights.weigh(level, added, count);
        note(level.mass, bySize[added], squares, count);
        for (int place = 1; place <= free; place++) {
            LaneLevel child = levels[place];
            child.descend(level, count);
            visit(child, place - 1, added + 1);
            LaneMath.add(byPlace[place], child.mass, count);
            child.foldInto(level, count);
        }
    }

    private static void note(double[] weights, double[] sum, double[] squares, int n) {
        for (int i = 0; i < n; i++) {
            sum[i] += weights[i];
            squares[i] += weights[i] * weights[i];
        }
    }

    private void addUndecided(LaneNode held, int lane) {
        tally.addUnits(held.chosen, held.chosenCount, top.mass[lane]);
        int size = held.totals.size();
        for (int added = Math.min(depth, tally.sums.sizes.length - 1 - size); added >= 0; added--) {
            tally.sums.sizes[size + added] += bySize[added][lane];
        }
        for (int place = 1; place <= depth; place++) {
            tally.sums.inclusion[held.units[place]] += byPlace[place][lane];
            tally.addMoments(held.columns[place], -top.first[place][lane], top.second[place][place][lane]);
        }
    }

    private void addIncluded(int c) {
        double[] mean = moments[depth + 2];
        top.project(slopes[c], slopes[c][depth + 1], mean, moments, count);
        for (int lane = 0; lane < count; lane++) {
            if (c < nodes[lane].includedCount) {
                tally.addMoments(nodes[lane].included[c], mean[lane], moments[depth + 1][lane]);
            }
        }
    }

    private void offerTopModels() {
        double least = -1;
        for (int lane = 0; lane < count; lane++) {
            if (!(squares[lane] < least)) {
                double logFloor = tally.top.floor() - tally.logUnit();
                least = logFloor < -TreeTally.HEADROOM ? 0 : Math.exp(2 * logFloor - 1e-3);
            }
            if (!(squares[lane] < least)) {
                ranking.offer(nodes[lane], top.schur, lane);
            }
        }
    }
}
