package occam.core.encoding;

import java.util.ArrayList;
import java.util.List;
import occam.core.data.Role;
import occam.core.table.Cells;
import occam.core.table.Column;
import org.jspecify.annotations.Nullable;

/** Encodes one column of a table into its place among the design's columns. */
interface Source {
    Column input();

    void encode(Cells cells, int input, int[] rows, double[][] columns, UnseenLabels unseen);

    static Source ofRole(Role role, int column) {
        return role.kind() == Role.Kind.LABEL
                ? new OfCode(role.column(), new LabelIndex(role.levels()), column)
                : new OfNumber(new Feature.Numeric(role.column(), role.kind() == Role.Kind.DATE, null, false), column);
    }

    /** Returns the values in some ascending rows, without a copy if those are all the rows. */
    static double[] pick(double[] values, int[] rows) {
        if (rows.length == values.length) {
            return values;
        }
        double[] picked = new double[rows.length];
        for (int i = 0; i < rows.length; i++) {
            picked[i] = values[rows[i]];
        }
        return picked;
    }

    record OfNumber(Feature.Numeric feature, int column) implements Source {
        @Override
        public Column input() {
            return new Column(feature.name(), feature.date() ? Column.Type.DATE : Column.Type.NUMBER);
        }

        @Override
        public void encode(Cells cells, int input, int[] rows, double[][] columns, UnseenLabels unseen) {
            double[] values = pick(cells.numbers(input), rows);
            Double fill = feature.fill();
            columns[column] = values;
            if (fill != null) {
                columns[column] = new double[values.length];
                for (int i = 0; i < values.length; i++) {
                    columns[column][i] = Double.isNaN(values[i]) ? fill : values[i];
                }
            }
            if (feature.flagged()) {
                columns[column + 1] = new double[values.length];
                for (int i = 0; i < values.length; i++) {
                    columns[column + 1][i] = Double.isNaN(values[i]) ? 1 : 0;
                }
            }
        }
    }

    final class OfCategory implements Source {
        private final Feature.Categorical feature;
        private final LabelIndex index;
        private final int first;
        private final int skipped;
        private final int indicators;

        OfCategory(Feature.Categorical feature, int first) {
            List<String> labels = new ArrayList<>(feature.levels());
            labels.addAll(feature.pooled());
            this.feature = feature;
            this.index = new LabelIndex(labels);
            this.first = first;
            this.skipped = feature.baseline() ? 1 : 0;
            this.indicators = feature.shares().size() - skipped;
        }

        @Override
        public Column input() {
            return new Column(feature.name(), Column.Type.LABEL);
        }

        @Override
        public void encode(Cells cells, int input, int[] rows, double[][] columns, UnseenLabels unseen) {
            for (int c = 0; c < indicators + (feature.flagged() ? 1 : 0); c++) {
                columns[first + c] = new double[rows.length];
            }
            @Nullable String[] labels = cells.text(input);
            for (int i = 0; i < rows.length; i++) {
                String label = labels[rows[i]];
                int level = label == null ? -1 : level(label, rows[i], unseen);
                if (level >= skipped) {
                    columns[first + level - skipped][i] = 1;
                }
                for (int c = 0; level < 0 && c < indicators; c++) {
                    boolean usable = label != null || feature.imputed();
                    columns[first + c][i] = usable ? feature.shares().get(c + skipped) : Double.NaN;
                }
                if (label == null && feature.flagged()) {
                    columns[first + indicators][i] = 1;
                }
            }
        }

        private int level(String label, int row, UnseenLabels unseen) {
            int pool = feature.levels().size();
            int position = index.find(label);
            if (position < 0) {
                unseen.add(feature.name(), label, row);
            } else if (position < pool) {
                return position;
            }
            return feature.hasPool() ? pool : -1;
        }
    }

    record OfCode(String name, LabelIndex index, int column) implements Source {
        @Override
        public Column input() {
            return new Column(name, Column.Type.LABEL);
        }

        @Override
        public void encode(Cells cells, int input, int[] rows, double[][] columns, UnseenLabels unseen) {
            @Nullable String[] labels = cells.text(input);
            columns[column] = new double[rows.length];
            for (int i = 0; i < rows.length; i++) {
                String label = labels[rows[i]];
                int code = label == null ? -1 : index.find(label);
                if (label != null && code < 0) {
                    unseen.add(name, label, rows[i]);
                }
                columns[column][i] = code < 0 ? Double.NaN : code;
            }
        }
    }
}
