package occam.selection;

/** Another prior times the determinant of the model's correlation matrix, which the search supplies. */
final class DilutedPrior extends ModelPrior {
    private final ModelPrior bySize;

    DilutedPrior(ModelPrior bySize) {
        super("dilution");
        this.bySize = bySize;
    }

    @Override
    public boolean dilutes() {
        return true;
    }

    @Override
    public ModelPrior resolved(int candidates, long rows) {
        return new DilutedPrior(bySize.resolved(candidates, rows));
    }

    @Override
    public double logStep(int size, int candidates) {
        return bySize.logStep(size, candidates);
    }

    @Override
    String arguments() {
        return bySize.equals(BETA_BINOMIAL) ? "" : ":" + bySize;
    }
}
