package occam.selection.linear;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.Comparator;
import java.util.HashSet;
import java.util.LinkedHashMap;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Optional;
import java.util.Set;
import java.util.function.Function;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import occam.core.fit.ShapeFamily;
import occam.core.linalg.Dense;
import occam.core.linalg.Rounding;
import occam.core.linalg.Vector;
import occam.core.probability.LogSum;
import occam.core.stats.CrossProducts;
import occam.core.stats.FlatProjection;
import occam.selection.search.Effort;
import occam.selection.search.Neighbourhood;
import occam.selection.search.Scorer;
import occam.selection.search.Stepwise;
import occam.selection.space.ModelSpace;
import occam.selection.space.Subset;

/**
 * The nodes of a midpoint rule over the shape of the noise. The lattice is about a posterior standard deviation apart, and
 * is followed outward for as long as it holds any of the posterior. Each node climbs to its own best model, so a shape
 * that suits only other models is found too.
 */
public final class ShapeGrid {
    /** The most coordinates that are integrated over. */
    public static final int MOST_COORDINATES = 3;

    private static final int MOST_NODES = 1500;
    /** Nodes this many nats below the highest hold nothing. */
    private static final double TAIL = 8;

    private static final double WIDEST_STEP = 0.5;
    /** A coordinate known this well changes variances by a hundredth, and is held. */
    private static final double FINEST_STEP = 0.015;
    /** By the number of coordinates, the most nats that the first step from the peak may lose. */
    private static final double[] LOSS = {0, 0.5, 1.2, 2};
    /** Beyond this the prior has no mass to speak of, and the rows lose digits. */
    private static final double FARTHEST_START = 6;

    /**
     * One shape.
     *
     * @param logWeight its prior times the evidence of its base model
     * @param best the model at which a climb ends
     * @param logMass about the log of its posterior, from that model and its neighbours
     * @param inclusion each unit's probability given the others in that model
     */
    public record Node(Scorer scorer, double logWeight, Subset best, double logMass, Vector inclusion) {}

    private final ShapeFamily family;
    private final Gram centre;
    private final Function<Gram, Scorer> scorers;
    private final Effort effort;
    private final Node peak;
    private final double[] steps;

    /** Takes the products at the family's peak with their scorer, and a way to score the same models under others. */
    public ShapeGrid(ShapeFamily family, Gram centre, Scorer atPeak, Function<Gram, Scorer> scorers, Effort effort) {
        this.family = family;
        this.centre = centre;
        this.scorers = scorers;
        this.effort = effort;
        peak = node(
                family.peak(),
                centre,
                atPeak,
                Stepwise.run(atPeak, atPeak.neighbourhoods(), effort)
                        .top()
                        .get(0)
                        .subset());
        steps = Dense.tabulate(family.peak().size(), this::step);
    }

    private double lower(int j) {
        return family.grids().get(j).get(0);
    }

    private double upper(int j) {
        return family.grids().get(j).get(family.grids().get(j).size() - 1);
    }

    private double step(int j) {
        double allowed = LOSS[family.peak().size()];
        double step = WIDEST_STEP;
        while (step >= FINEST_STEP) {
            double loss = 0;
            for (double x :
                    new double[] {family.peak().get(j) - step, family.peak().get(j) + step}) {
                if (x >= lower(j) && x <= upper(j)) {
                    loss = Math.max(
                            loss,
                            at(
                                            Vector.tabulate(
                                                    family.peak().size(),
                                                    k -> k == j
                                                            ? x
                                                            : family.peak().get(k)),
                                            peak.best())
                                    .map(node -> Math.abs(node.logMass() - peak.logMass()))
                                    .filter(Double::isFinite)
                                    .orElse(0.0));
                }
            }
            if (loss <= allowed) {
                return step;
            }
            // Whole quarters of an octave keep the lattice the same whatever the rounding in the peak.
            step *= Math.pow(2, Math.floor(2 * Math.log(0.9 * allowed / loss) / Math.log(2)) / 4);
        }
        return 0;
    }

    /** Returns nothing for a shape so extreme that the forced columns lose their rank. */
    private Optional<Node> at(Vector point, Subset start) {
        effort.execution().checkCancelled();
        CrossProducts products = family.products().apply(point);
        FlatProjection flat =
                new FlatProjection(products, centre.hasIntercept(), centre.forced(), new int[] {centre.target()});
        if (flat.freedom() != centre.freedom()
                || !(flat.get(0, 0) > Rounding.EXACT_FIT * flat.raw(centre.target(), centre.target()))) {
            return Optional.empty();
        }
        Gram gram = new Gram(products, centre.hasIntercept(), centre.forced());
        return Optional.of(node(point, gram, scorers.apply(gram), start));
    }

    private Node node(Vector point, Gram gram, Scorer scorer, Subset start) {
        double logWeight = family.logPrior().applyAsDouble(point) + gram.flat().logEvidence(gram.baseResidual());
        ModelSpace space = scorer.space();
        Neighbourhood near = scorer.neighbourhoods().create();
        Subset best = Stepwise.climb(scorer, near, start, effort);
        double score = near.logBayesFactor() + space.logPrior(best);
        double logMass = logWeight + score;
        double[] inclusion = new double[space.count()];
        for (int unit = 0; unit < inclusion.length; unit++) {
            Subset other = best.flip(unit);
            double odds = space.allows(other)
                    ? Math.exp(Math.min(TAIL, near.flipped(unit) + space.logPrior(other) - score))
                    : 0;
            logMass += Math.log1p(odds);
            inclusion[unit] = (best.contains(unit) ? 1 : odds) / (1 + odds);
        }
        return new Node(scorer, logWeight, best, logMass, Vector.of(inclusion));
    }

    /** Returns the nodes, the heaviest first, or none if the shape is as good as known or they are too many. */
    public List<Node> nodes() {
        if (Arrays.stream(steps).allMatch(step -> step == 0)) {
            return List.of();
        }
        Map<List<Integer>, Subset> pending = new LinkedHashMap<>();
        pending.put(cell(family.peak()), peak.best());
        Arrays.stream(family.grids().get(0).toArray())
                .filter(x -> steps.length == 1 && Math.abs(x) < FARTHEST_START)
                .forEach(x -> pending.putIfAbsent(cell(Vector.of(x)), peak.best()));
        Set<List<Integer>> met = new HashSet<>(pending.keySet());
        List<Node> nodes = new ArrayList<>();
        double highest = Double.NEGATIVE_INFINITY;
        while (!pending.isEmpty()) {
            if (met.size() > MOST_NODES || effort.deadline().hasPassed()) {
                return List.of();
            }
            List<Integer> cell = pending.keySet().iterator().next();
            Optional<Node> found = at(point(cell), Objects.requireNonNull(pending.remove(cell)));
            if (found.isPresent() && found.get().logMass() > highest - TAIL) {
                nodes.add(found.get());
                highest = Math.max(highest, found.get().logMass());
                neighbours(cell)
                        .filter(met::add)
                        .forEach(next -> pending.put(next, found.get().best()));
            }
        }
        double least = highest - TAIL;
        return nodes.stream()
                .filter(node -> node.logMass() > least)
                .sorted(Comparator.comparingDouble(node -> -node.logMass()))
                .toList();
    }

    private List<Integer> cell(Vector point) {
        return IntStream.range(0, steps.length)
                .mapToObj(j -> steps[j] == 0 ? 0 : Math.min(cells(j) - 1, (int) ((point.get(j) - lower(j)) / steps[j])))
                .toList();
    }

    private int cells(int j) {
        return steps[j] == 0 ? 1 : Math.max(1, (int) ((upper(j) - lower(j)) / steps[j]));
    }

    private Vector point(List<Integer> cell) {
        return Vector.tabulate(
                steps.length, j -> steps[j] == 0 ? family.peak().get(j) : lower(j) + (cell.get(j) + 0.5) * steps[j]);
    }

    private Stream<List<Integer>> neighbours(List<Integer> cell) {
        return IntStream.range(0, steps.length)
                .boxed()
                .flatMap(j -> Stream.of(cell.get(j) - 1, cell.get(j) + 1)
                        .filter(moved -> moved >= 0 && moved < cells(j))
                        .map(moved -> IntStream.range(0, steps.length)
                                .mapToObj(k -> k == j ? moved : cell.get(k))
                                .toList()));
    }

    /** Returns about how far integrating over these nodes would move any unit's probability. */
    public double shift(List<Node> nodes) {
        double logTotal = LogSum.of(nodes.stream().mapToDouble(Node::logMass).toArray());
        return IntStream.range(0, peak.inclusion().size())
                .mapToDouble(unit -> Math.abs(nodes.stream()
                                .mapToDouble(node -> Math.exp(node.logMass() - logTotal)
                                        * node.inclusion().get(unit))
                                .sum()
                        - peak.inclusion().get(unit)))
                .max()
                .orElse(0);
    }
}
