package occam.selection;

import occam.core.InvalidInputException;

/** Features share a Beta(a, b) probability. The numbers are a and b, the expected size alone, or none. */
final class BetaBinomialPrior extends ModelPrior {
    BetaBinomialPrior(String usage, double... numbers) {
        super(usage, numbers);
    }

    @Override
    public ModelPrior resolved(int candidates, long rows) {
        if (numbers.length != 1) {
            return numbers.length == 2 ? this : betaBinomial(1, Math.max(1, candidates + 6 - 2.0 * rows / 3));
        }
        if (numbers[0] >= candidates) {
            throw new InvalidInputException(
                    "--model-prior %s expects too many of the %d candidate features. Give a smaller size.",
                    this, candidates);
        }
        return betaBinomial(1, (candidates - numbers[0]) / numbers[0]);
    }

    /** The log of B(a + k + 1, b + n − k − 1) / B(a + k, b + n − k). */
    @Override
    public double logStep(int size, int candidates) {
        return Math.log(numbers[0] + size) - Math.log(numbers[1] + (candidates - size - 1));
    }

    @Override
    ModelPrior with(double[] others) {
        return others.length == 1 ? expectedSize(others[0]) : betaBinomial(others[0], others[1]);
    }
}
