package occam.report.text;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import java.util.OptionalDouble;
import java.util.Set;
import java.util.stream.Collectors;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import occam.core.Decision;
import occam.core.fit.FittedNoise;
import occam.core.fit.Noise;
import occam.pipeline.Selection;
import occam.report.ResultTable;
import occam.report.format.Numbers;
import occam.report.format.Terminal;
import occam.selection.ModelAverage;
import occam.selection.NoiseChoice;
import occam.selection.ScaleChoice;
import occam.selection.Substitutes;

/** A selection at a glance: the features, the top models, and how they were found. */
public final class SelectionText {
    /** About a line of names. A spectrum can have dozens of near copies, which JSON lists in full. */
    private static final int MOST_SUBSTITUTES = 10;

    private static final int MOST_NAMED = 12;
    private static final int MOST_KEPT = 40;
    private static final int MOST_NOISE_PARAMETERS = 8;

    private SelectionText() {}

    /** Returns the text for a terminal: the answer, the features that are in or in doubt, three models, and what was decided. */
    public static String of(Selection selection) {
        return of(selection, false);
    }

    /** Returns that text or, in full, one with every leading feature and every ranked model. */
    public static String of(Selection selection, boolean full) {
        List<ResultTable> tables = new SelectionTables(selection).forTerminal(full);
        return Terminal.paragraph(answer(selection)) + "\n" + Layouts.of(tables, summary(selection));
    }

    /** Returns what to keep, and how well that fits the rows that it was chosen on. */
    public static String answer(Selection selection) {
        ModelAverage average = selection.average();
        List<String> ranked = new SelectionTables(selection).ranked();
        List<String> best = ranked.stream()
                .filter(Set.copyOf(selection.selected())::contains)
                .toList();
        String keep = "Keep " + (best.isEmpty() ? "none" : Numbers.count(best.size())) + " of "
                + Numbers.count(ranked.size(), "feature") + " for "
                + average.layout().target()
                + (average.forced().isEmpty() ? "" : ", beside " + Layouts.shortened(average.forced(), MOST_NAMED))
                + (best.isEmpty() ? "." : ": " + Layouts.shortened(best, MOST_KEPT) + ".");
        if (selection.selected().isEmpty() || !Double.isFinite(average.rSquared())) {
            return keep;
        }
        OptionalDouble auc = selection.auc();
        String fit = auc.isPresent() ? "has AUC = " + Numbers.fixed(auc.getAsDouble(), 3) : fit(selection, 3);
        boolean plain = average.options().noise().absorbed().isEmpty()
                && selection.dependence().effects().isEmpty();
        return keep + " On these rows that model " + fit + (plain ? "." : ", apart from the levels' effects.");
    }

    /** Says how much the best model explains, to so many decimal places of a share. */
    static String fit(Selection selection, int places) {
        double share = selection.average().rSquared();
        String scale = selection.scale().map(own -> " " + own.phrase()).orElse("");
        return selection.response().isPresent()
                ? "explains " + Numbers.fixed(100 * share, places - 2) + "% of the deviance"
                : "has R² = " + Numbers.fixed(share, places) + scale;
    }

    /** Returns the sentences of {@link #of}. */
    public static List<String> summary(Selection selection) {
        List<String> sentences = new ArrayList<>(sets(selection));
        List<String> more = Layouts.without(selection.relevant().orElse(List.of()), selection.selected());
        if (!more.isEmpty()) {
            sentences.add("For a model downstream, such as a tree, --keep relevant adds "
                    + Layouts.shortened(more, MOST_NAMED) + ".");
        }
        sentences.addAll(noise(selection));
        selection
                .shortfall()
                .ifPresent(share -> sentences.add("The best model's features retain only " + Math.round(100 * share)
                        + "% of what the full forecast explains. --keep forecast:0.95 keeps enough for 95%."));
        FamilyText.sentence(selection, selection.dispersion()).ifPresent(sentences::add);
        sentences.add(MethodsText.brief(selection.average()));
        return sentences;
    }

    /** Returns what is known of the scale and the noise, as sentences. */
    static List<String> noise(Selection selection) {
        List<String> sentences = new ArrayList<>();
        Noise named = selection.average().options().noise();
        selection.noise().ifPresent(fitted -> sentences.add(noise(named, fitted)));
        boolean familyHasNoise =
                selection.response().isPresent() && !selection.noiseParameters().isEmpty();
        for (Decision decision : selection.decisions()) {
            boolean describesIt = familyHasNoise && decision.stage() == Decision.Stage.NOISE && !decision.warns();
            if (decision instanceof ScaleChoice || decision instanceof NoiseChoice || describesIt) {
                sentences.add(decision.reason());
            }
        }
        return sentences;
    }

    private static String noise(Noise form, FittedNoise noise) {
        String parameters = noise.described().entrySet().stream()
                .filter(entry -> !entry.getKey().startsWith("ratio["))
                .limit(MOST_NOISE_PARAMETERS)
                .map(entry -> entry.getKey() + " = " + Numbers.significant(entry.getValue()))
                .collect(Collectors.joining(", "));
        return "Noise " + form + (parameters.isEmpty() ? "" : ", as on the best model: " + parameters) + ".";
    }

    /** Returns a line that names the features which the selection's model keeps. */
    public static String kept(Selection selection) {
        return Terminal.paragraph("Kept: " + Layouts.list(selection.bestModel().selected()) + ".");
    }

    /** A credible set speaks for the substitutes that it overlaps, unless several of those are needed. */
    private static List<String> sets(Selection selection) {
        List<Substitutes> substitutes = selection.average().substitutes();
        List<Substitutes> told = new ArrayList<>(substitutes);
        told.removeIf(set -> set.needed() <= 1);
        int several = told.size();
        Stream<Substitutes> credible =
                selection.sets().stream().filter(set -> set.features().size() > 1);
        for (Substitutes set : Stream.concat(credible, substitutes.stream()).toList()) {
            if (told.stream().allMatch(other -> Collections.disjoint(other.features(), set.features()))) {
                told.add(set);
            }
        }
        return IntStream.range(0, told.size())
                .mapToObj(i -> advice(told.get(i), selection.keepsEnoughOf(told.get(i)), i > several))
                .toList();
    }

    private static String advice(Substitutes set, boolean kept, boolean likeTheLast) {
        String names = Layouts.shortened(set.features(), MOST_SUBSTITUTES);
        String probability = Numbers.probability(set.probability());
        if (kept && likeTheLast) {
            return "Likewise one of " + names + " (" + probability + ").";
        }
        boolean one = set.needed() == 1;
        String count = one ? "one" : String.valueOf(set.needed());
        String need = count + (one ? " is" : " are") + " needed with probability " + probability;
        return kept
                ? "Keep at least " + count + " of " + names + ": they "
                        + (one ? "are near-duplicates that" : "stand in for each other and")
                        + " split their probability, and " + need + "."
                : "Of " + names + ", " + need + ", but --keep leaves fewer. Loosen it to keep what they carry.";
    }
}
