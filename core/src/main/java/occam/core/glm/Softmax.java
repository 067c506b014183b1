package occam.core.glm;

/** y is the position of a class. Each class after the first has log odds η against the first. */
record Softmax(int outputs) implements Likelihood {
    @Override
    public double weigh(RowBlock rows, double[][] eta, double[][] curvature) {
        double[] y = rows.target;
        double[] weights = rows.weights;
        double[] odds = new double[outputs];
        double sum = 0;
        for (int i = 0; i < y.length; i++) {
            int seen = (int) y[i] - 1;
            double top = 0;
            for (double[] link : eta) {
                top = Math.max(top, link[i]);
            }
            double total = Math.exp(-top);
            for (int c = 0; c < outputs; c++) {
                odds[c] = Math.exp(eta[c][i] - top);
                total += odds[c];
            }
            sum += (weights == null ? 1 : weights[i]) * ((seen < 0 ? 0 : eta[seen][i]) - top - Math.log(total));
            for (int c = 0, pair = 0; c < outputs; c++) {
                odds[c] /= total;
                eta[c][i] = (c == seen ? 1 : 0) - odds[c];
                for (int d = 0; d <= c; d++) {
                    curvature[pair++][i] = odds[c] * ((c == d ? 1 : 0) - odds[d]);
                }
            }
        }
        return sum;
    }
}
