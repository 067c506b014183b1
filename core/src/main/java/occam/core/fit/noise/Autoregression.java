package occam.core.fit.noise;

/**
 * A stationary series of variance 1, of first or second order.
 *
 * @param rho the correlation of values one step apart
 * @param partial that of values two steps apart, given the one between: 0 in AR(1), and near −1 in a smooth series
 */
record Autoregression(double rho, double partial) {
    /** Takes one correlation for each lag. */
    static Autoregression of(double[] correlations) {
        return new Autoregression(correlations[0], correlations.length > 1 ? correlations[1] : 0);
    }

    /** Returns the correlation of values so many steps apart. With a second lag they count in whole steps. */
    double correlation(double lag) {
        if (lag == 1) {
            return rho;
        }
        if (partial == 0 || Double.isInfinite(lag)) {
            return Math.pow(lag % 1 == 0 ? rho : Math.max(0, rho), lag);
        }
        // By Yule and Walker, it is aρ + b, where xʰ = ax + b modulo x² − φ₁x − φ₂.
        long steps = (long) whole(lag);
        double first = rho * (1 - partial);
        double a = 0;
        double b = 1;
        for (long bit = Long.highestOneBit(steps); bit > 0; bit /= 2) {
            double linear = a * (a * first + 2 * b);
            double constant = a * a * partial + b * b;
            a = (steps & bit) == 0 ? linear : linear * first + constant;
            b = (steps & bit) == 0 ? constant : linear * partial;
        }
        return a * rho + b;
    }

    static double whole(double lag) {
        return lag == 0 ? 0 : Math.max(1, Math.rint(lag));
    }

    /** Returns the correlation of two values given one between them, which lies so many steps from each. */
    double partial(double ahead, double back) {
        if (partial == 0 || ahead == 0 || Double.isInfinite(ahead + back)) {
            return 0;
        }
        double a = correlation(ahead);
        double b = correlation(back);
        return (correlation(whole(ahead) + whole(back)) - a * b) / (left(a) * left(b));
    }

    /** Returns the sd that a correlation leaves. */
    static double left(double correlation) {
        return Math.sqrt((1 - correlation) * (1 + correlation));
    }
}
