package occam.multilevel;

import java.util.SplittableRandom;

/** Seeded draws for made-up data. */
public final class Dice {
    private final SplittableRandom random;

    public Dice(long seed) {
        this.random = new SplittableRandom(seed);
    }

    double uniform() {
        return random.nextDouble();
    }

    int below(int bound) {
        return random.nextInt(bound);
    }

    public double normal() {
        return Math.sqrt(-2 * Math.log(1 - uniform())) * Math.cos(2 * Math.PI * uniform());
    }

    double exponential() {
        return -Math.log(1 - uniform());
    }

    double student(int degreesOfFreedom) {
        double squares = 0;
        for (int i = 0; i < degreesOfFreedom; i++) {
            squares += Math.pow(normal(), 2);
        }
        return normal() / Math.sqrt(squares / degreesOfFreedom);
    }

    double poisson(double mean) {
        int count = 0;
        for (double time = exponential(); time < mean; time += exponential()) {
            count++;
        }
        return count;
    }

    double[] normals(int count) {
        double[] values = new double[count];
        for (int i = 0; i < count; i++) {
            values[i] = normal();
        }
        return values;
    }
}
