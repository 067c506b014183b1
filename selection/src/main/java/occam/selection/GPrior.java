package occam.selection;

import occam.core.fit.ZellnerG;

/** The choices of g for a selection, which unlike a single fit can integrate g out. */
public final class GPrior extends ZellnerG {
    private static final long serialVersionUID = 1L;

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

    /** Local empirical Bayes: the g with the highest evidence for each subset, without a bound. Spelled {@code EBL}. */
    public static final GPrior EBL = parse("EBL");

    private GPrior(Rule rule, double value) {
        super(rule, value);
    }

    private GPrior(ZellnerG g) {
        super(g);
    }

    /** Returns the prior with this g for every subset. */
    public static GPrior fixed(double g) {
        return new GPrior(Rule.FIXED, g);
    }

    /** Reads what {@link ZellnerG#parse} does. */
    public static GPrior parse(String text) {
        return new GPrior(ZellnerG.parse(text));
    }
}
