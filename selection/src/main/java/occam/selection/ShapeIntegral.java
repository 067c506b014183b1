package occam.selection;

import java.util.ArrayList;
import java.util.HashMap;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import occam.core.fit.ShapeFamily;
import occam.core.linalg.Dense;
import occam.core.probability.LogSum;
import occam.core.stats.CrossProducts;
import occam.selection.linear.ShapeGrid;
import occam.selection.linear.ShapeGrid.Node;
import occam.selection.search.Effort;
import occam.selection.search.MixtureScorer;
import occam.selection.search.Outcome;
import occam.selection.search.Scorer;
import occam.selection.search.Tally;
import occam.selection.space.ModelSpace;
import occam.selection.space.Scored;
import occam.selection.space.SizePrior;
import occam.selection.space.Subset;
import occam.selection.tree.ZellnerScorer;

/**
 * Searches with the shape of the noise integrated out. Where the tuned tree is quick, each node of the grid is enumerated
 * and the sums are merged; otherwise one search scores every model under all the nodes.
 */
final class ShapeIntegral {
    /** What a grid may cost, in search budgets: for a user who said how rows depend on each other, and for one who said nothing. */
    static final double WANTED = 40;

    static final double UNASKED = 0.1;

    /** The products that a grid needs for each coordinate. */
    private static final int NODES = 12;
    /** A costly integral is skipped if it would move no probability by this much. */
    private static final double NEGLIGIBLE = 0.003;

    private static final double FEW_MODELS = 1e5;
    /** The most nanoseconds that enumerating all the nodes may take unless that was asked for, and as a multiple of the budget. */
    private static final double MOST_COST = 8e9;

    private static final double BUDGETS = 4;

    private ShapeIntegral() {}

    /**
     * Searches products under the peak of a family, which is held there if integrating is not possible or not worth it.
     *
     * @param unshaped the products by which features are scaled
     */
    static ModelAverage search(
            CrossProducts products, CrossProducts unshaped, Optional<ShapeFamily> shapes, double worth, RunPlan plan) {
        SelectOptions options = plan.options();
        Effort effort = plan.effort(products);
        Pilot.Contest contest = Subsets.contest(products, unshaped, plan);
        Candidates candidates = contest.candidates();
        Scorer held = contest.scorer();
        List<Node> nodes = shapes.filter(family -> !plan.isLate()
                        && suits(family, products, worth * Math.min(effort.budget(), MOST_COST), options))
                .map(family -> nodes(
                        new ShapeGrid(
                                family,
                                candidates.gram(),
                                held,
                                gram -> Subsets.closedForm(gram, candidates, options, effort),
                                effort),
                        candidates.space(),
                        worth))
                .orElse(List.of());
        if (nodes.size() < 2) {
            return Subsets.average(
                    candidates,
                    held,
                    options,
                    effort,
                    new Strategy(held, effort).run(options.search()),
                    shapes.isPresent() ? 1 : 0);
        }
        Scorer mixture = new MixtureScorer(
                nodes.stream().map(Node::scorer).toList(),
                nodes.stream().mapToDouble(Node::logWeight).toArray());
        Effort all = effort.with(effort.tolerance(), effort.budget() * (worth < 1 ? 1 : BUDGETS));
        Strategy.Answer answer = (held instanceof ZellnerScorer
                        ? merged(nodes, mixture, options.search(), all)
                        : Optional.<Strategy.Answer>empty())
                .orElseGet(() -> new Strategy(mixture, all).run(options.search()));
        return Subsets.average(candidates, mixture, options, all, answer, nodes.size());
    }

    /** The textbook analysis keeps its numbers, and a search for the best model alone ranks under one shape. */
    private static boolean suits(ShapeFamily family, CrossProducts products, double allowed, SelectOptions options) {
        int coordinates = family.peak().size();
        double width = products.layout().width();
        return options.hasClosedForm()
                && !options.isTextbook()
                && options.search() != Search.BEST
                && options.search() != Search.STEPWISE
                && coordinates > 0
                && coordinates <= ShapeGrid.MOST_COORDINATES
                && Math.pow(NODES, (coordinates + 1) / 2.0) * (double) products.rows() * width * (width + 50) / 2
                        < allowed;
    }

    private static List<Node> nodes(ShapeGrid grid, ModelSpace space, double worth) {
        List<Node> nodes = grid.nodes();
        boolean cheap = worth >= 1 && SizePrior.count(space) <= FEW_MODELS;
        return nodes.isEmpty() || cheap || grid.shift(nodes) > NEGLIGIBLE ? nodes : List.of();
    }

    /** Returns nothing if a node has to be sampled. A node's bound holds for its weight too, so it counts twice. */
    private static Optional<Strategy.Answer> merged(List<Node> nodes, Scorer mixture, Search search, Effort effort) {
        // The tree would dilute the prior by each node's own correlations, and all must share one prior.
        if (search == Search.SAMPLE || mixture.space().dilution().isPresent()) {
            return Optional.empty();
        }
        Effort each = effort.with(effort.tolerance() / 2, Math.min(effort.budget(), MOST_COST) / nodes.size());
        List<Outcome> outcomes = new ArrayList<>();
        for (Node node : nodes) {
            Outcome outcome = new Strategy(node.scorer(), each).run(search).outcome();
            if (outcome.isSampled()) {
                return Optional.empty();
            }
            outcomes.add(outcome);
        }
        double logWeights =
                LogSum.of(nodes.stream().mapToDouble(Node::logWeight).toArray());
        double[] logShares = nodes.stream()
                .mapToDouble(node -> node.logWeight() - logWeights)
                .toArray();
        double logTotal = LogSum.of(Dense.tabulate(
                logShares.length, j -> logShares[j] + outcomes.get(j).logTotal()));
        Tally means = new Tally(mixture);
        Map<Subset, Double> listed = new HashMap<>();
        double error = 0;
        // The most probability that a model can have without being among any node's top ones.
        double unlisted = 0;
        for (int j = 0; j < logShares.length; j++) {
            Outcome outcome = outcomes.get(j);
            double share = Math.exp(logShares[j] + outcome.logTotal() - logTotal);
            means.add(outcome.means(), share);
            outcome.top()
                    .forEach(model -> listed.merge(model.subset(), share * outcome.probability(model), Double::sum));
            error = Math.max(error, 2 * outcome.error());
            unlisted += outcome.top().size() < effort.kept()
                    ? 0
                    : share * outcome.probability(outcome.top().get(effort.kept() - 1));
        }
        List<Scored> top = mixture.rescored(
                listed.entrySet().stream()
                        .map(model -> new Scored(model.getKey(), logTotal + Math.log(model.getValue())))
                        .sorted()
                        .limit(effort.kept())
                        .toList(),
                effort.ranked());
        boolean proven = outcomes.stream().allMatch(Outcome::rankingProven)
                && Math.exp(top.get(Math.min(effort.ranked(), top.size()) - 1).score() - logTotal) >= unlisted;
        return Optional.of(new Strategy.Answer(
                error == 0 ? Search.EXHAUSTIVE : Search.BOUNDED,
                Outcome.enumerated(means, top, logTotal, outcomes.get(0).models(), error, proven),
                List.of()));
    }
}
