package occam.multilevel.tree;

import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.Deque;
import java.util.HashMap;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.function.Consumer;
import java.util.function.IntFunction;
import java.util.stream.IntStream;
import occam.core.Seeds;
import occam.multilevel.block.BlockEvidence;
import occam.multilevel.block.LogMath;
import occam.multilevel.block.ScaledRows;
import occam.multilevel.search.PartitionTask;
import occam.multilevel.search.Ranks;

/**
 * Finds the best tree with each number of leaves. A node tries some cuts, grows both sides of each to the full size,
 * and prunes by keeping the best pair of subtrees for each size. With an effort of 1 that is greedy growth; with more,
 * it looks ahead from several cuts; trying every cut is exact.
 */
final class TreeGrower {
    /** The effort at which every cut is tried. */
    static final int EXACT = Integer.MAX_VALUE;

    /** In a larger node the heuristic compares the features on this many rows, and scans only the best in full. */
    private static final int SCREENING_ROWS = 4096;

    private static final int SCREENED_FEATURES = 2;

    private record Cut(ThresholdScan cuts, int at) {
        double score() {
            return cuts.score(at);
        }
    }

    /** The best trees with 1, 2, … leaves for a set of rows, as far as there are any up to {@code mostLeaves}. */
    private record Solved(List<ThresholdTree> trees, int mostLeaves, int effort) {}

    private final PartitionTask task;
    private final BlockEvidence evidence;
    private final IntFunction<Ranks> ranks;
    private final Map<Long, Solved> solved = new HashMap<>();

    /** Takes the ranks of each of the sample's columns. */
    TreeGrower(PartitionTask task, BlockEvidence evidence, IntFunction<Ranks> ranks) {
        this.task = task;
        this.evidence = evidence;
        this.ranks = ranks;
    }

    /** Hands over every tree over all the rows that it compares: the best of each size for each first cut tried. */
    void grow(int mostLeaves, int effort, Consumer<ThresholdTree> compared) {
        ThresholdTree leaf = new ThresholdTree.Leaf(evidence.sum(task.sample().moments(1, row -> 0)));
        compared.accept(leaf);
        if (mostLeaves > 1) {
            new Node(IntStream.range(0, task.sample().rows()).toArray(), leaf, mostLeaves, effort, compared).solve();
        }
    }

    ThresholdScan cuts(int column, int[] rows) {
        return new ThresholdScan(task, evidence, column, ranks.apply(column).sort(rows));
    }

    private List<ThresholdTree> best(int[] rows, ThresholdTree leaf, int wantedLeaves, int effort) {
        int mostLeaves = Math.min(wantedLeaves, rows.length / task.minRows());
        if (mostLeaves == 1) {
            return List.of(leaf);
        }
        long key = 0;
        for (int row : rows) {
            key += Seeds.derive(0, row);
        }
        Solved known = solved.get(key);
        if (known == null || known.mostLeaves() < mostLeaves || known.effort() < effort) {
            known = new Solved(new Node(rows, leaf, mostLeaves, effort, tree -> {}).solve(), mostLeaves, effort);
            solved.put(key, known);
        }
        return known.trees();
    }

    private final class Node {
        private final int[] rows;
        private final int mostLeaves;
        private final int effort;
        private final int tries;
        private final Consumer<ThresholdTree> compared;
        private final List<ThresholdTree> trees = new ArrayList<>();
        private final Map<Integer, ThresholdScan> scanned = new HashMap<>();
        private final Set<Cut> tried = new HashSet<>();

        Node(int[] rows, ThresholdTree leaf, int mostLeaves, int effort, Consumer<ThresholdTree> compared) {
            this.rows = rows;
            this.mostLeaves = mostLeaves;
            this.effort = effort;
            this.tries = effort == EXACT ? EXACT : (int) Math.round(Math.pow(effort, 0.6));
            this.compared = compared;
            trees.add(leaf);
        }

        List<ThresholdTree> solve() {
            task.execution().checkCancelled();
            List<Cut> cuts = firstCuts();
            if (mostLeaves == 2) {
                cuts.forEach(cut -> offer(cut.cuts().stump(cut.at())));
                return trees;
            }
            cuts.forEach(this::expand);
            if (effort != EXACT) {
                followUp();
            }
            return trees;
        }

        /** Returns every cut if the search is exact, and otherwise the highest peaks of the score along each column. */
        private List<Cut> firstCuts() {
            List<Cut> cuts = new ArrayList<>();
            for (int column : columns()) {
                ThresholdScan scan = scan(column);
                int[] allowed = scan.allowed();
                int reach = effort == EXACT ? 0 : allowed.length / (4 * tries);
                for (int i = 0; i < allowed.length; i++) {
                    if (isPeak(scan, i, reach)) {
                        cuts.add(new Cut(scan, allowed[i]));
                    }
                }
            }
            if (effort != EXACT) {
                cuts.sort(Comparator.comparingDouble(Cut::score).reversed());
            }
            return cuts.subList(0, Math.min(tries, cuts.size()));
        }

        private int[] columns() {
            IntStream all = IntStream.range(1, task.sample().size());
            if (effort == EXACT
                    || rows.length <= SCREENING_ROWS
                    || task.sample().size() <= SCREENED_FEATURES + 1) {
                return all.toArray();
            }
            int[] few = new int[SCREENING_ROWS];
            Arrays.setAll(few, i -> rows[ScaledRows.spaced(i, few.length, rows.length)]);
            return all.mapToObj(column -> cuts(column, few))
                    .map(scan -> new Cut(scan, scan.best()))
                    .sorted(Comparator.comparingDouble(Cut::score).reversed())
                    .limit(SCREENED_FEATURES)
                    .mapToInt(cut -> cut.cuts().column())
                    .toArray();
        }

        /** A cut that was chosen before its sides were split may not be the best once they are. */
        private void followUp() {
            Deque<Cut> pending = new ArrayDeque<>();
            Set<ThresholdTree> seen = new HashSet<>();
            for (int extra = 0; extra < 2 * tries; extra++) {
                for (ThresholdTree tree : effort > 2 ? trees : List.of(leader())) {
                    if (tree instanceof ThresholdTree.Split split && split.leaves() > 2 && seen.add(split)) {
                        pending.addAll(alternatives(split));
                    }
                }
                pending.removeIf(cut -> tried.contains(cut) || cut.score() == LogMath.NEVER);
                if (pending.isEmpty()) {
                    return;
                }
                expand(pending.remove());
            }
        }

        /** Returns the split's best threshold given its subtrees, then its children's splits moved up to this node. */
        private List<Cut> alternatives(ThresholdTree.Split split) {
            ThresholdScan own = scan(split.column());
            List<Cut> cuts = new ArrayList<>(List.of(new Cut(own, LogMath.argMax(own.logEvidences(split)))));
            for (ThresholdTree child : List.of(split.left(), split.right())) {
                if (child instanceof ThresholdTree.Split below && effort > 1) {
                    ThresholdScan scan = scan(below.column());
                    cuts.add(new Cut(scan, scan.cutAt(below.lastLeft())));
                }
            }
            return cuts;
        }

        private ThresholdTree leader() {
            return trees.stream()
                    .max(Comparator.comparingDouble(tree -> tree.score() + ThresholdTree.logShapePrior(tree.leaves())))
                    .orElseThrow();
        }

        private void expand(Cut cut) {
            tried.add(cut);
            ThresholdScan scan = cut.cuts();
            ThresholdTree.Split stump = scan.stump(cut.at());
            int share = effort == EXACT ? EXACT : Math.max(1, effort / tries);
            List<ThresholdTree> lefts = best(scan.leftRows(cut.at()), stump.left(), mostLeaves - 1, share);
            List<ThresholdTree> rights = best(scan.rightRows(cut.at()), stump.right(), mostLeaves - 1, share);
            for (int leaves = 2; leaves <= Math.min(mostLeaves, lefts.size() + rights.size()); leaves++) {
                int total = leaves;
                IntStream.rangeClosed(Math.max(1, total - rights.size()), Math.min(lefts.size(), total - 1))
                        .mapToObj(onLeft -> scan.join(cut.at(), lefts.get(onLeft - 1), rights.get(total - onLeft - 1)))
                        .max(Comparator.comparingDouble(ThresholdTree::score))
                        .ifPresent(this::offer);
            }
        }

        private void offer(ThresholdTree tree) {
            compared.accept(tree);
            int index = tree.leaves() - 1;
            if (index == trees.size()) {
                trees.add(tree);
            } else if (tree.score() > trees.get(index).score()) {
                trees.set(index, tree);
            }
        }

        private ThresholdScan scan(int column) {
            return scanned.computeIfAbsent(column, j -> cuts(j, rows));
        }
    }

    private static boolean isPeak(ThresholdScan scan, int index, int reach) {
        int[] allowed = scan.allowed();
        double score = scan.score(allowed[index]);
        for (int distance = 1; distance <= reach; distance++) {
            if ((index >= distance && scan.score(allowed[index - distance]) >= score)
                    || (index + distance < allowed.length && scan.score(allowed[index + distance]) > score)) {
                return false;
            }
        }
        return true;
    }
}
