package occam.selection;

import java.io.Serializable;
import java.util.List;
import occam.core.Require;
import occam.core.Words;
import org.jspecify.annotations.Nullable;

/** How g is chosen in Zellner's weight precision A = XᵀBX / g. A larger g expects larger effects. */
public final class GPrior implements Serializable {
    private static final long serialVersionUID = 1L;

    enum Rule {
        AUTO,
        N,
        BRIC,
        HYPER_G,
        ZELLNER_SIOW,
        BIC,
        FIXED
    }

    /** The g with the highest evidence for each subset, but no less than {@link SelectOptions#minG}. */
    public static final GPrior AUTO = new GPrior(Rule.AUTO, 0);

    /** g = the number of rows, so that the prior is worth one row. Spelled {@code n}. */
    public static final GPrior UNIT_INFORMATION = new GPrior(Rule.N, 0);

    /** g = max(rows, features²), the benchmark prior of Fernández, Ley and Steel (2001). */
    public static final GPrior BRIC = new GPrior(Rule.BRIC, 0);

    /** g integrated out under the hyper-g prior with a = 3 (Liang and others 2008). */
    public static final GPrior HYPER_G = new GPrior(Rule.HYPER_G, 0);

    /** g integrated out under InvGamma(½, rows / 2), which makes the weights Cauchy. */
    public static final GPrior ZELLNER_SIOW = new GPrior(Rule.ZELLNER_SIOW, 0);

    /** Schwarz's approximation to the evidence, with least-squares weights. */
    public static final GPrior BIC = new GPrior(Rule.BIC, 0);

    private static final List<GPrior> NAMED = List.of(AUTO, UNIT_INFORMATION, BRIC, HYPER_G, ZELLNER_SIOW, BIC);

    private final Rule rule;
    private final double value;

    private GPrior(Rule rule, double value) {
        this.rule = rule;
        this.value = value;
    }

    /** Returns the prior with this g for every subset. */
    public static GPrior fixed(double g) {
        return new GPrior(Rule.FIXED, Require.positive("--g", g));
    }

    /** Reads a number, {@code auto}, {@code n}, {@code bric}, {@code hyper-g}, {@code zellner-siow} or {@code bic}. */
    public static GPrior parse(String text) {
        if (!text.isBlank() && !Character.isLetter(text.strip().charAt(0))) {
            return fixed(Words.number("--g", text));
        }
        List<String> names = NAMED.stream().map(GPrior::toString).toList();
        return NAMED.get(names.indexOf(Words.resolve("--g", text, names)));
    }

    Rule rule() {
        return rule;
    }

    double value() {
        return value;
    }

    @Override
    public boolean equals(@Nullable Object other) {
        return other instanceof GPrior prior && rule == prior.rule && value == prior.value;
    }

    @Override
    public int hashCode() {
        return toString().hashCode();
    }

    @Override
    public String toString() {
        return rule == Rule.FIXED ? Words.spelling(value) : Words.spelling(rule);
    }
}
