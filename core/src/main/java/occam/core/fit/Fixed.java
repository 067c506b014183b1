package occam.core.fit;

import java.util.ArrayList;
import java.util.List;
import java.util.OptionalDouble;
import java.util.stream.Collectors;
import occam.core.InvalidInputException;
import occam.core.Require;
import occam.core.Words;

/**
 * The hyperparameters that the user has fixed. The evidence chooses the rest.
 *
 * @param alpha α: one number or, for a diagonal A, one for each of some feature columns
 * @param beta β
 * @param g Zellner's g: {@code auto}, {@code n} for the number of rows, {@code bric} or a number
 * @param others by name: {@code rho}, {@code share[COLUMN]}, {@code nu}, {@code range}, {@code nugget}, {@code ratio[LEVEL]}, {@code
 *     slope[COLUMN]} and {@code shrinkage}
 */
public record Fixed(Values alpha, OptionalDouble beta, ZellnerG g, Values others) {
    static void checkAlpha(String flag, Values alpha) {
        alpha.all().forEach(value -> Require.positive(flag, value));
    }

    static void checkG(String flag, ZellnerG g) {
        if (g.rule() != ZellnerG.Rule.AUTO && g.value(1, 1).isEmpty()) {
            throw new InvalidInputException(
                    "%s %s is only for select, without --beta or --prior-mean. Here, use auto, n, bric or a number.",
                    flag, g);
        }
    }

    static void checkOthers(String flag, Values others) {
        Require.positive(flag + " shrinkage", others.get("shrinkage").orElse(1));
        if (!others.listed().isEmpty()) {
            throw new InvalidInputException("%1$s needs NAME=NUMBER, as in %1$s rho=0.5, not \"%2$s\".", flag, others);
        }
    }

    /** Returns those of these values that a hypothesis has a use for. */
    public Fixed applicableTo(WeightPrior prior, Noise noise) {
        boolean zellner = prior.kind() == WeightPrior.Kind.ZELLNER;
        boolean alphaApplies = alpha.single().isPresent() ? !zellner : prior.kind() == WeightPrior.Kind.DIAGONAL;
        List<String> names = names(prior, noise);
        return new Fixed(
                alphaApplies ? alpha : Values.NONE,
                beta,
                zellner ? g : ZellnerG.BY_EVIDENCE,
                others.only(name -> names.contains(name.replaceFirst("(?s)\\[.*]$", "[…]"))));
    }

    /** Fails if a value would be ignored. */
    public void requireApplicable(WeightPrior prior, Noise noise) {
        requireApplicable(List.of(prior), List.of(noise));
    }

    /** Fails if a value would be ignored under every pair of these forms. */
    public void requireApplicable(List<WeightPrior> priors, List<Noise> noises) {
        List<Fixed> used = priors.stream()
                .flatMap(prior -> noises.stream().map(noise -> applicableTo(prior, noise)))
                .toList();
        if (used.stream().noneMatch(some -> some.alpha.equals(alpha))) {
            throw new InvalidInputException(
                    alpha.single().isPresent()
                            ? "--weight-prior %s has no alpha. Fix its scale with --g, or use --weight-prior scalar."
                            : "--weight-prior %s takes one --alpha. For one a feature, use --weight-prior diagonal.",
                    listed(priors));
        }
        if (used.stream().noneMatch(some -> some.g.equals(g))) {
            throw new InvalidInputException(
                    "--weight-prior %s has no g. Use --weight-prior zellner, or fix its scale with --alpha.",
                    listed(priors));
        }
        for (String name : others.named().keySet()) {
            if (used.stream().allMatch(some -> some.others.get(name).isEmpty())) {
                List<String> names = priors.stream()
                        .flatMap(prior -> noises.stream().flatMap(noise -> names(prior, noise).stream()))
                        .distinct()
                        .toList();
                throw new InvalidInputException(
                        "--fix names \"%s\", but --weight-prior %s with --noise %s has %s.",
                        name,
                        listed(priors),
                        listed(noises),
                        names.isEmpty() ? "nothing for it to fix" : "only " + Words.quoted(names));
            }
        }
    }

    private static String listed(List<?> forms) {
        return forms.stream().map(Object::toString).collect(Collectors.joining(" or "));
    }

    private static List<String> names(WeightPrior prior, Noise noise) {
        List<String> names = new ArrayList<>(noise.fixable());
        if (prior.kind() == WeightPrior.Kind.FULL) {
            names.add("shrinkage");
        }
        return names;
    }
}
