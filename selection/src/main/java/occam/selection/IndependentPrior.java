package occam.selection;

/** Features enter independently, each at the same odds. */
final class IndependentPrior extends ModelPrior {
    private final double logOdds;

    IndependentPrior(String usage, double logOdds, double... numbers) {
        super(usage, numbers);
        this.logOdds = logOdds;
    }

    @Override
    public double logStep(int size, int candidates) {
        return logOdds;
    }

    @Override
    ModelPrior with(double[] others) {
        return bernoulli(others[0]);
    }
}
