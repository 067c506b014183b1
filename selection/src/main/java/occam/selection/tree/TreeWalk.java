package occam.selection.tree;

import java.io.Serializable;
import java.util.List;
import occam.core.ShardRunner;
import occam.selection.search.Deadline;
import occam.selection.space.TopModels;
import org.jspecify.annotations.Nullable;

/** One shard of a tree search: it walks its pieces depth first. It is for one thread. */
final class TreeWalk {
    /** The clock is read after about this many nanoseconds of work. */
    private static final double GLANCE = 1e6;

    private final Job job;
    private final MassBound bounds;
    private final TreeTally tally;
    private final NodeStack levels;
    private @Nullable Lanes lanes;
    private double work;
    private double nextGlance;
    private boolean cut;

    /**
     * A whole walk, as shards.
     *
     * @param pieces paths from the root, where true includes; shard s takes every {@code shards}-th, from s
     * @param mostWork the estimated nanoseconds after which a shard gives up, as it does at the deadline
     */
    record Job(Tree tree, Pruning pruning, List<boolean[]> pieces, int shards, double mostWork, Deadline deadline)
            implements ShardRunner.Job<TreeTally.Part>, Serializable {
        @Override
        public TreeTally.Part run(int shard) {
            return new TreeWalk(this).run(shard);
        }
    }

    private TreeWalk(Job job) {
        Pruning pruning = job.pruning();
        this.job = job;
        this.bounds = new MassBound(job.tree());
        this.levels = new NodeStack(job.tree());
        this.tally = new TreeTally(
                job.tree(), new TopModels(pruning.kept(), pruning.floor()), pruning.logUnit(), pruning.sums());
    }

    private TreeTally.Part run(int shard) {
        for (int piece = shard; piece < job.pieces().size(); piece += job.shards()) {
            visit(follow(job.pieces().get(piece)));
        }
        if (lanes != null) {
            lanes.flush();
        }
        return tally.finish(cut);
    }

    /** Returns the level of the node at the end of the path. */
    private int follow(boolean[] path) {
        int level = 0;
        levels.restart();
        for (boolean includes : path) {
            Node node = levels.at(level);
            bounds.survey(node);
            if (includes) {
                levels.descend(level++);
            } else {
                node.exclude();
            }
        }
        return level;
    }

    private void visit(int level) {
        Node node = levels.at(level);
        for (; !node.isFringe(); node.exclude()) {
            spend(Costs.ofBranching(node));
            double bound = bounds.survey(node);
            if (cut || bound < Math.min(tally.logUnit() + job.pruning().logNegligible(), tally.top.floor())) {
                tally.skip(bound);
                return;
            }
            if (goesToLanes(node, bound)) {
                return;
            }
            if (levels.descend(level)) {
                visit(level + 1);
            }
        }
        spend(Costs.ofFringe(job.tree(), node));
        tally.addFringe(node);
    }

    private boolean goesToLanes(Node node, double bound) {
        int depth = job.pruning().laneDepth();
        if (!Lanes.suits(node, depth) || bound > tally.logUnit() + TreeTally.HEADROOM) {
            return false;
        }
        if (lanes == null) {
            lanes = new Lanes(job.tree(), depth, tally);
        }
        spend(Costs.ofLane(job.tree(), node));
        return lanes.offer(node);
    }

    private void spend(double nanos) {
        work += nanos;
        if (work >= nextGlance) {
            nextGlance = work + GLANCE;
            cut |= work > job.mostWork()
                    || job.deadline().hasPassed()
                    || Thread.currentThread().isInterrupted();
        }
    }
}
