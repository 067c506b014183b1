package occam.core.fit;

import java.io.Serializable;
import java.util.Arrays;
import java.util.List;
import java.util.OptionalDouble;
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

    private final Rule rule;
    private final double value;

    /** Takes a value that only {@link Rule#FIXED} reads. */
    protected ZellnerG(Rule rule, double value) {
        this.rule = rule;
        this.value = rule == Rule.FIXED ? Require.positive("--g", value) : 0;
    }

    /** Reads a number, {@code auto}, {@code n}, {@code bric}, {@code hyper-g}, {@code zellner-siow} or {@code bic}. */
    public static ZellnerG parse(String text) {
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
        return other instanceof ZellnerG g && rule == g.rule && value == g.value;
    }

    @Override
    public final int hashCode() {
        return toString().hashCode();
    }

    @Override
    public final String toString() {
        return rule == Rule.FIXED ? Words.spelling(value) : Words.spelling(rule);
    }
}
