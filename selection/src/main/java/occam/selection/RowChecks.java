package occam.selection;

import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.Optional;
import java.util.Set;
import java.util.function.LongUnaryOperator;
import java.util.stream.Collectors;
import occam.core.Execution;
import occam.core.InvalidInputException;
import occam.core.Words;
import occam.core.data.Dataset;
import occam.core.data.Design;
import occam.core.fit.Noise;
import occam.core.fit.noise.RowOrder;
import occam.core.stats.CrossProducts;
import occam.selection.rows.Clusters;
import occam.selection.rows.EffectRows;
import occam.selection.rows.FarRows;
import occam.selection.rows.Glance;
import occam.selection.rows.NoiseShape;
import occam.selection.rows.Pilot;
import occam.selection.rows.Suspect;

/** Checks the rows for copies, far rows and the shape of the noise. The textbook analysis is only warned of them. */
final class RowChecks {
    private static final int MOST_NAMED = 20;
    /** Clusters need the rows in memory, and so many cells leave room in a heap of 256 MB. */
    private static final long MOST_LOADED = 1 << 23;

    private static final String TEXTBOOK =
            " Naming --g or --min-g takes the rows as they are; leave it out to allow for this.";

    private final List<String> warnings = new ArrayList<>();
    private final boolean acts;
    private final Glance kept;
    private final Optional<NoiseShape> shape;
    private final Optional<NoiseChoice> choice;
    private final List<Long> setAside;
    private final long copies;

    RowChecks(Design design, Clusters.Labels labels, SelectOptions options, Execution execution) {
        acts = !options.isTextbook();
        boolean open = !options.namesNoise();
        Pilot.Flat flat = new Pilot.Flat(options.intercept(), options.always());
        Glance all = Glance.of(design, execution);
        Glance distinct = open ? EffectRows.withoutCopies(all, options.noise().absorbed(), execution) : all;
        long repeats = all.products().rows() - distinct.products().rows();
        if (repeats > 0) {
            warnings.add(String.format(
                            Locale.ROOT,
                            "%,d of %,d rows are copies of others, beyond what chance explains",
                            repeats,
                            all.products().rows())
                    + (acts
                            ? ", so each is counted once. --noise scalar counts them all."
                            : ", which overstates the evidence." + TEXTBOOK));
        }
        FarRows far = options.outliers() == Outliers.AUTO
                ? EffectRows.far(distinct, options.noise().effects(), flat, execution)
                : new FarRows(List.of(), List.of(), distinct);
        boolean few = !far.kept().equals(distinct);
        if (!far.rows().isEmpty()) {
            warnings.add(describe(far, few));
        }
        Optional<NoiseShape> found = open ? choose(far.kept(), labels, flat, options, execution) : Optional.empty();
        if (!acts) {
            found.ifPresent(better -> warnings.add("The evidence prefers noise " + better.form()
                    + " to scalar noise, since " + why(better) + "." + TEXTBOOK));
        }
        kept = acts ? far.kept() : all;
        shape = found.filter(unused -> acts);
        choice = options.choosesNoise()
                ? Optional.of(shape.map(RowChecks::chosen).orElseGet(() -> scalar(far.kept())))
                : Optional.empty();
        setAside = acts && few ? far.rows() : List.of();
        copies = acts ? repeats : 0;
    }

    /** A panel is only suspected where it looks likelier than one series, so it need not beat that again. */
    private Optional<NoiseShape> choose(
            Glance rows, Clusters.Labels labels, Pilot.Flat flat, SelectOptions options, Execution execution) {
        List<String> absorbed = options.noise().absorbed();
        Optional<NoiseShape> best = Optional.empty();
        List<Suspect> suspects = new ArrayList<>(EffectRows.suspects(rows, absorbed, flat, execution));
        if (absorbed.isEmpty()) {
            Pilot pilot = Pilot.of(rows.products(), flat);
            best = NoiseShape.choose(rows, pilot, execution);
            clusters(rows, labels, pilot.straight(), best.map(NoiseShape::gain).orElse(0.0), execution)
                    .ifPresent(suspects::add);
        }
        for (Suspect suspect : suspects) {
            boolean outranksSeries = absorbed.isEmpty() && suspect.noise().kind() == Noise.Kind.PANEL;
            double bar = best.filter(rival -> !outranksSeries || !rival.form().equals("ar1"))
                    .map(NoiseShape::gain)
                    .orElse(NoiseShape.MARGIN);
            try {
                Optional<NoiseShape> weighed = ShapeSearch.weigh(suspect, bar, options, execution);
                best = weighed.isPresent() ? weighed : best;
            } catch (InvalidInputException e) {
                warnings.add("The residuals suggest noise " + suspect.form()
                        + ", which could not be weighed, so the probabilities may be too sure. "
                        + InvalidInputException.flagMessage(e));
            }
        }
        return best;
    }

    /** Fitting clusters is costly, so they must promise half of what the best other form gains. */
    private Optional<Suspect> clusters(
            Glance rows, Clusters.Labels labels, Pilot pilot, double rival, Execution execution) {
        if (!pilot.leavesNoise()) {
            return Optional.empty();
        }
        Dataset sample = rows.sample();
        Map<String, LongUnaryOperator> keys = labels.apply(sample);
        return Clusters.lead(sample, pilot.residuals(sample), keys)
                .filter(lead -> NoiseShape.promised(rows, lead.gain()) > rival / 2)
                .flatMap(lead -> {
                    boolean isWhole = sample.size() == rows.products().rows();
                    if (!lead.fixesTarget()
                            && (isWhole
                                    || rows.products().rows() * (sample.layout().width() + 1) <= MOST_LOADED)) {
                        return Optional.of(
                                lead.suspect(rows.design().load(execution), isWhole ? same -> keys : labels));
                    }
                    if (lead.gain() > NoiseShape.MARGIN) {
                        String remedy = lead.fixesTarget()
                                ? "Give each one row."
                                : "--noise clusters:" + lead.column()
                                        + " allows for that, but holds the rows in memory.";
                        warnings.add("Rows with the same \"" + lead.column()
                                + (lead.fixesTarget() ? "\" repeat their target" : "\" have correlated errors")
                                + ", so a feature that they share may look surer than it is. " + remedy);
                    }
                    return Optional.empty();
                });
    }

    /** Returns whether far rows can be judged under a form: its rows must share one variance, and be free to leave. */
    static boolean suit(Noise noise) {
        return noise.parts().stream()
                .allMatch(part -> Set.of(Noise.Kind.SCALAR, Noise.Kind.AR1, Noise.Kind.CLUSTERS, Noise.Kind.PANEL)
                        .contains(part.kind()));
    }

    private String describe(FarRows far, boolean few) {
        int count = far.rows().size();
        String rows = (count == 1 ? "data row " : "data rows ")
                + far.rows().stream().limit(MOST_NAMED).map(String::valueOf).collect(Collectors.joining(", "))
                + (count > MOST_NAMED ? " and " + (count - MOST_NAMED) + " more" : "");
        String reason =
                ": far from the rest in " + Words.quoted(far.columns()) + ", and from what the other rows predict.";
        if (acts && few) {
            return "Set aside " + rows + reason
                    + " Check for a slip or a missing-value code; --outliers keep keeps such rows.";
        }
        return "Kept " + rows + reason
                + (acts
                        ? " They are too many to set aside. If a code stands for a missing value, name it in --na."
                        : TEXTBOOK);
    }

    private static NoiseChoice chosen(NoiseShape shape) {
        return new NoiseChoice(
                shape.form(),
                shape.parameters(),
                shape.gain(),
                "Noise " + shape.form() + ", since " + why(shape) + ".");
    }

    private static String why(NoiseShape shape) {
        return shape.sign() + String.format(Locale.ROOT, " (%,.0f nats of evidence)", shape.gain());
    }

    private static NoiseChoice scalar(Glance rows) {
        return new NoiseChoice(
                "scalar",
                Map.of(),
                0,
                RowOrder.followsTarget(rows.sample())
                        ? "Noise scalar, since it shows no uneven spread, and the rows are sorted by the target."
                        : "Noise scalar, since it shows no serial correlation or uneven spread.");
    }

    /** Returns the rows that the analysis uses. */
    Glance kept() {
        return kept;
    }

    /** Returns their cross-products under no shape, less any absorbed effects. */
    CrossProducts plain(Noise noise, Execution execution) {
        return noise.streams() ? kept.products() : ShapeSearch.unshaped(kept.sample(), noise, execution);
    }

    /** Returns the shape that was chosen, unless that is scalar. */
    Optional<NoiseShape> shape() {
        return shape;
    }

    /** What the checks did, without the rows. */
    record Findings(Optional<NoiseChoice> choice, List<Long> setAside, long copies, List<String> warnings) {
        static final Findings NONE = new Findings(Optional.empty(), List.of(), 0, List.of());
    }

    Findings findings() {
        return new Findings(choice, setAside, copies, List.copyOf(warnings));
    }
}
