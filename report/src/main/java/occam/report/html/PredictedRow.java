package occam.report.html;

import occam.core.data.Dataset;
import occam.core.probability.Distribution;

/** One row of a data set, with a model's forecast for it. */
record PredictedRow(Dataset data, int row, Distribution forecast) {
    /** Returns its place in the table, counting from 1. */
    double number() {
        return data.sourceRow(row) + 1.0;
    }

    double value(int column) {
        return data.column(column)[row];
    }

    double role(String column) {
        return data.role(column)[row];
    }

    double observed() {
        return data.target()[row];
    }

    double predicted() {
        return forecast.mean();
    }

    double residual() {
        return observed() - predicted();
    }
}
