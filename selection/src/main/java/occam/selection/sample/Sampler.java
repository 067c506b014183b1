package occam.selection.sample;

import java.util.ArrayList;
import java.util.Collections;
import java.util.List;
import occam.core.Seeds;
import occam.selection.search.Effort;
import occam.selection.search.Neighbourhood;
import occam.selection.search.Outcome;
import occam.selection.search.Scorer;
import occam.selection.search.Tally;
import occam.selection.space.Scored;
import occam.selection.space.Subset;
import org.jspecify.annotations.Nullable;

/** Runs {@link Chain}s from scattered starts, for a scorer that can weigh every flip at each step. */
public final class Sampler extends Sampling {

    /** Estimated nanoseconds of work for one stretch. */
    private static final double STRETCH_COST = 3e8;

    /** Short runs from scattered starts look for other modes first, as many as this much work allows. */
    private static final double FORAY_COST = 3e7;

    private static final int FORAY_STEPS = 25;
    private static final int MOST_FORAYS = 12;

    /** Where steps are very costly the evidence is nearly always sharp, and a few of them show it. */
    private static final int LEAST_STEPS = 24;

    private final Neighbourhood.Source neighbourhoods;
    private List<Subset> positions;
    private ChainTotals totals;
    private Scored best;
    private Anchor anchor;
    private @Nullable Scored rival;
    private boolean apart;
    private int rounds;
    private int countedRounds;
    private long scored;
    private double spent;

    /** Starts the chains around the best of the known models. */
    public Sampler(Scorer scorer, Neighbourhood.Source neighbourhoods, Effort effort, List<Scored> known) {
        super(scorer, effort, known);
        this.neighbourhoods = neighbourhoods;
        this.best = known.get(0);
        this.positions = Collections.nCopies(CHAINS, best.subset());
        this.totals = new ChainTotals(scorer, CHAINS);
        this.anchor = new Anchor(neighbourhoods, best.subset());
    }

    /** Takes note of where a search from the other end stopped, to see whether chains get from there to the best model. */
    public Sampler doubting(Scored other) {
        rival = other;
        return this;
    }

    @Override
    public void learn(List<Scored> models) {
        top.offerAll(models);
        Scored found = top.ranked().get(0);
        if (found.score() > best.score() + DISCOVERY) {
            totals = new ChainTotals(scorer, CHAINS);
            positions = Collections.nCopies(CHAINS, found.subset());
        }
        best = found;
    }

    @Override
    public double leastCost() {
        return CHAINS * LEAST_STEPS * stepCost();
    }

    @Override
    List<Tally> estimates() {
        return totals.chains();
    }

    @Override
    double spent() {
        return spent;
    }

    @Override
    double ahead() {
        return totals.steps() / 6.0 * (CHAINS * stepCost());
    }

    @Override
    void extend(double excess) {
        double steps = Math.max(
                totals.steps() / 6.0,
                Math.min(totals.steps() * excess * excess - totals.steps(), totals.steps() / 2.0));
        round((int) Math.min(steps, Math.max(firstSteps(), STRETCH_COST / stepCost())), true);
    }

    @Override
    void settle() {
        if (rounds == 0) {
            if (rival != null) {
                checkRival(rival);
            }
            int forays = (int) Math.min(MOST_FORAYS, FORAY_COST / (CHAINS * FORAY_STEPS * stepCost()));
            for (int foray = 0; foray < forays && !isOver(); foray++) {
                round(FORAY_STEPS, false);
            }
            round(firstSteps() / 4, false);
        }
        while (totals.steps() == 0) {
            round(firstSteps(), true);
        }
    }

    private void checkRival(Scored other) {
        if (other.score() < best.score() - LOST / 2) {
            Round job = new Round(
                    scorer,
                    new Anchor(neighbourhoods, other.subset()),
                    Collections.nCopies(CHAINS, other.subset()),
                    false,
                    firstSteps() / 2,
                    firstSteps(),
                    new Landmarks(List.of(other)),
                    top.floor(),
                    effort.kept(),
                    Seeds.derive(effort.seed(), -2),
                    millisPerStretch(false));
            List<Chain.Stretch> stretches = new ArrayList<>();
            effort.runner().run(job, CHAINS / 2, stretches::add);
            apart = stretches.stream().allMatch(stretch -> stretch.peak() < best.score() - LOST / 2);
            stretches.forEach(stretch -> learn(stretch.top()));
        }
    }

    /** Enough for a chain to forget its start and give a first error. Under a budget, costly steps are fewer. */
    private int firstSteps() {
        double usual = Math.max(200, Math.min(1000, 5e7 / stepCost()));
        return (int) Math.max(
                LEAST_STEPS, Math.min(usual, Math.min(effort.budget() / 4, TOTAL_COST / 8) / (CHAINS * stepCost())));
    }

    /** Returns about how many nanoseconds a step takes. */
    private double stepCost() {
        return scorer.stepCost(best.subset());
    }

    /** A round that does not count starts from scattered models. */
    private void round(int steps, boolean counts) {
        Landmarks landmarks = new Landmarks(top.ranked());
        anchor = anchor.subset.equals(best.subset()) ? anchor : new Anchor(neighbourhoods, best.subset());
        Round job = new Round(
                scorer,
                anchor,
                positions,
                !counts,
                steps,
                counts ? stride(totals.steps() + steps) : steps,
                landmarks,
                top.floor() - 1e-6,
                effort.kept(),
                Seeds.derive(effort.seed(), rounds++),
                millisPerStretch(counts));
        List<Chain.Stretch> stretches = new ArrayList<>();
        effort.runner().run(job, CHAINS, stretches::add);
        spent += CHAINS * stepCost() * steps;
        countedRounds += counts ? 1 : 0;
        boolean unsettled = advance(stretches) && !isOver();
        if (unsettled) {
            totals = new ChainTotals(scorer, CHAINS);
        } else if (counts) {
            totals.add(stretches, steps, landmarks.logMass());
        }
    }

    /** Coefficients cost more than a step, so a long run tallies them more rarely than a short one can afford to. */
    private static int stride(long steps) {
        return (int) Math.max(3, Math.min(24, steps / 300));
    }

    /** Moves the chains on, and returns whether what they have tallied so far is to be distrusted. */
    private boolean advance(List<Chain.Stretch> stretches) {
        double before = best.score();
        for (Chain.Stretch stretch : stretches) {
            top.offerAll(stretch.top());
            scored += stretch.scored();
        }
        best = top.ranked().get(0);
        double highest =
                stretches.stream().mapToDouble(Chain.Stretch::peak).max().orElseThrow();
        boolean unsettled = best.score() > before + DISCOVERY;
        positions = new ArrayList<>();
        for (Chain.Stretch stretch : stretches) {
            // Only at the start: later on, a chain that stays away is evidence that the chains disagree.
            boolean lost =
                    (unsettled || totals.steps() == 0) && countedRounds < CHAINS && stretch.peak() < highest - LOST;
            positions.add(lost ? best.subset() : stretch.end());
        }
        return unsettled;
    }

    private long millisPerStretch(boolean counts) {
        if (!effort.deadline().isSet()) {
            return 0;
        }
        double turns = Math.ceil(CHAINS / (double) effort.execution().threads());
        return Math.max(1, (long) (effort.deadline().millisLeft() / turns / (counts ? 1 : 4)));
    }

    @Override
    Outcome outcome(double leastError) {
        List<Scored> ranked =
                scorer.rescored(top.ranked(), Math.min(effort.ranked(), (int) (1e8 / scorer.fitCost(best.subset()))));
        return new Outcome(
                totals.means(best),
                ranked,
                Math.max(totals.logTotal(), Scored.logMass(ranked)),
                scored,
                Math.max(leastError, largestError(totals.chains())),
                false,
                totals.chains(),
                totals.draws(),
                apart);
    }
}
