package occam.core.fit;

import java.io.Serializable;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.Map;
import java.util.OptionalDouble;
import occam.core.InvalidInputException;
import occam.core.Require;
import occam.core.Words;
import org.jspecify.annotations.Nullable;

/** How g is chosen in Zellner's weight precision A = XᵀBX / g. A larger g expects larger effects. */
public class ZellnerG implements Serializable {
    private static final long serialVersionUID = 1L;

    /** The ways to choose g, which selection's {@code GPrior} explains. */
    public enum Rule {
        AUTO,
        N,
        BRIC,
        HYPER_G,
        ZELLNER_SIOW,
        BIC,
        FIXED
    }

    static final ZellnerG BY_EVIDENCE = new ZellnerG(Rule.AUTO, 0);

    /** What BMS and BAS call the same choices. */
    private static final Map<String, String> SAME =
            Map.of("uip", "n", "zs-null", "zellner-siow", "jzs", "zellner-siow", "hyper=3", "hyper-g");

    /** Their other choices, and the nearest here. */
    private static final Map<String, String> OTHER = Map.of(
            "ric", "the square of the number of features, or bric",
            "hq", "the cube of the log of the number of rows",
            "g-prior", "g itself, or n for the number of rows",
            "hyper", "hyper-g, which has a = 3",
            "hyper-g-laplace", "hyper-g, which is integrated without that approximation",
            "hyper-g-n", "hyper-g or zellner-siow",
            "zs-full", "zellner-siow, which is based on the null model",
            "eb-global", "EBL, which chooses g for each model",
            "aic", "bic");

    private final Rule rule;
    private final double value;
    private final boolean unbounded;

    /** Takes a value that only {@link Rule#FIXED} reads. */
    protected ZellnerG(Rule rule, double value) {
        this(rule, value, false);
    }

    /** Copies a choice. */
    protected ZellnerG(ZellnerG other) {
        this(other.rule, other.value, other.unbounded);
    }

    private ZellnerG(Rule rule, double value, boolean unbounded) {
        this.unbounded = unbounded;
        this.rule = rule;
        this.value = rule == Rule.FIXED ? Require.positive("--g", value) : 0;
    }

    /** Reads a number, {@code auto}, {@code n}, {@code bric}, {@code hyper-g}, {@code zellner-siow} or {@code bic},
     * or the name that one has in BMS or BAS, such as {@code UIP}, {@code JZS} or {@code EBL}. */
    public static ZellnerG parse(String typed) {
        String word = typed.strip().toLowerCase(Locale.ROOT);
        if (word.equals("ebl") || word.equals("eb-local")) {
            return new ZellnerG(Rule.AUTO, 0, true);
        }
        String text = SAME.getOrDefault(word, typed);
        String nearest = SAME.containsKey(word) ? null : OTHER.get(word.split("=", 2)[0]);
        if (nearest != null) {
            throw new InvalidInputException("--g %s is not offered under that name. Give %s.", typed, nearest);
        }
        if (!text.isBlank() && !Character.isLetter(text.strip().charAt(0))) {
            return new ZellnerG(Rule.FIXED, Words.number("--g", text));
        }
        List<String> names = Arrays.stream(Rule.values())
                .filter(named -> named != Rule.FIXED)
                .map(Words::spelling)
                .toList();
        return new ZellnerG(Words.choice("--g", Words.resolve("--g rule", text, names), Rule.class), 0);
    }

    /** Returns the rule. */
    public final Rule rule() {
        return rule;
    }

    /** Returns whether this is {@code EBL}, which is {@link Rule#AUTO} with a least g of 0. */
    public final boolean isUnbounded() {
        return unbounded;
    }

    /** Returns the g of {@link Rule#FIXED}. */
    public final double value() {
        return value;
    }

    /** Returns g, if the rule fixes it, for this many rows and candidate features. A category counts once. */
    public final OptionalDouble value(long rows, int features) {
        return switch (rule) {
            case FIXED -> OptionalDouble.of(value);
            case N -> OptionalDouble.of((double) rows);
            case BRIC -> OptionalDouble.of(Math.max((double) rows, (double) features * features));
            case AUTO, HYPER_G, ZELLNER_SIOW, BIC -> OptionalDouble.empty();
        };
    }

    @Override
    public final boolean equals(@Nullable Object other) {
        return other instanceof ZellnerG g && rule == g.rule && value == g.value && unbounded == g.unbounded;
    }

    @Override
    public final int hashCode() {
        return toString().hashCode();
    }

    @Override
    public final String toString() {
        return rule == Rule.FIXED ? Words.spelling(value) : unbounded ? "EBL" : Words.spelling(rule);
    }
}
