package occam.pipeline;

import java.util.ArrayList;
import java.util.Comparator;
import java.util.HashMap;
import java.util.LinkedHashMap;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Map;
import java.util.Objects;
import java.util.Set;
import java.util.stream.Stream;
import occam.core.data.Term;
import occam.core.encoding.Encoding;
import occam.core.encoding.Names;
import occam.pipeline.model.FeatureScore;
import occam.selection.Credit;
import occam.selection.FoundShapes;
import occam.selection.Heredity;
import occam.selection.ModelAverage;
import occam.selection.Stages;

/** Takes from a selection what a saved model needs in order to choose features by another rule later. */
final class FeatureScores {
    private final Stages run;
    private final ModelAverage average;
    private final Set<String> inBest;
    private final Map<String, Set<String>> needs = new HashMap<>();

    private FeatureScores(Stages run) {
        this.run = run;
        this.average = run.search().average();
        this.inBest = Set.copyOf(average.best().features());
    }

    /** Takes, by feature, the share of the forecast that those before it retain, where that is known. */
    static List<FeatureScore> of(Stages run, Encoding encoding, Map<String, Double> retained) {
        return new FeatureScores(run).scores(encoding, retained);
    }

    private List<FeatureScore> scores(Encoding encoding, Map<String, Double> before) {
        List<Term> terms = average.layout().terms();
        Names names = new Names("feature", average.layout().termNames());
        average.options().groups().forEach(group -> tie(List.copyOf(names.resolveAll(group))));
        terms.forEach(term -> needsOf(term.name()).addAll(parents(term)));

        // Bare statistics come without an encoding, so that each column of a term is a feature of its own.
        Map<String, List<String>> features = new HashMap<>();
        boolean whole = average.layout().termNames().equals(encoding.layout().termNames());
        terms.forEach(term -> features.put(term.name(), whole ? List.of(term.name()) : term.columns()));

        Set<String> forced = Set.copyOf(average.forced());
        Map<String, Credit> credits = average.credits();
        List<FeatureScore> scores = new ArrayList<>();
        // A column has the gains of its shapes in the best model, and enters a forecast with the first of them.

        Map<String, Double> gains = new LinkedHashMap<>(average.gainInRSquared());
        Map<String, Double> retained = new HashMap<>(before);
        FoundShapes all = run.shapes().plus(run.forecastShapes());
        for (String shape : all.names()) {
            for (String column : all.columnsOf(shape)) {
                gains.merge(column, inBest.contains(shape) ? gains.getOrDefault(shape, 0.0) : 0, Double::sum);
                retained.computeIfPresent(column, (any, own) -> Math.min(own, before.getOrDefault(shape, own)));
            }
        }
        run.shapes().besides(gains).forEach((term, gain) -> {
            Credit credit = Objects.requireNonNull(credits.get(term));
            for (String name : features.getOrDefault(term, List.of())) {
                List<String> needed = Stream.concat(Stream.of(term), needsOf(term).stream())
                        .flatMap(other -> features.getOrDefault(other, List.of()).stream())
                        .filter(other -> !other.equals(name))
                        .toList();
                scores.add(new FeatureScore(
                        name,
                        inclusion(term),
                        inBest.contains(term),
                        forced.contains(term),
                        gain,
                        needed,
                        credit.probability(),
                        credit.redundant(),
                        retained.get(term),
                        run.alone().get(term)));
            }
        });
        return scores;
    }

    /** Needs are followed on, so the first member can stand for the group. */
    private void tie(List<String> group) {
        for (String member : group) {
            needsOf(group.get(0)).add(member);
            needsOf(member).add(group.get(0));
        }
    }

    /** Weak heredity is content with one parent, so the strongest is taken. */
    private List<String> parents(Term term) {
        Heredity heredity = average.options().heredity();
        if (heredity != Heredity.WEAK) {
            return heredity == Heredity.STRONG ? term.parents() : List.of();
        }
        return term.parents().stream()
                .max(Comparator.<String, Boolean>comparing(inBest::contains).thenComparingDouble(this::inclusion))
                .stream()
                .toList();
    }

    private Set<String> needsOf(String term) {
        return needs.computeIfAbsent(term, any -> new LinkedHashSet<>());
    }

    private double inclusion(String term) {
        return average.inclusion().getOrDefault(term, 0.0);
    }
}
