package occam.pipeline.model;

import java.util.ArrayList;
import java.util.List;
import java.util.Optional;
import java.util.Set;
import occam.core.data.Layout;
import occam.core.encoding.Names;
import occam.core.encoding.feature.CategoricalFeature;
import occam.core.encoding.feature.Feature;
import occam.core.encoding.feature.NumericFeature;
import occam.core.probability.Distribution;
import occam.core.probability.Interval;
import occam.core.table.Column;
import occam.core.table.Table;

/** The columns that an export computes. */
interface CsvColumns {
    List<String> names();

    RowReader reader();

    /** Returns the columns whose text is needed beside the encoded rows. */
    List<Column> extra();

    void write(EncodedRows rows, int row, CsvLines lines);

    record Forecasts(Model model, double level) implements CsvColumns {
        @Override
        public List<String> names() {
            return List.of("mean", "sd", "lower", "upper");
        }

        @Override
        public RowReader reader() {
            return model.reader();
        }

        @Override
        public List<Column> extra() {
            return List.of();
        }

        @Override
        public void write(EncodedRows rows, int row, CsvLines lines) {
            Optional<Distribution> forecast =
                    rows.predict(model.predictor(), row, model.isStrict()).map(Forecast::distribution);
            Optional<Interval> interval = forecast.map(distribution -> distribution.interval(level));
            lines.number(forecast.map(Distribution::mean).orElse(Double.NaN));
            lines.number(forecast.map(Distribution::sd).orElse(Double.NaN));
            lines.number(interval.map(Interval::lower).orElse(Double.NaN));
            lines.number(interval.map(Interval::upper).orElse(Double.NaN));
        }
    }

    final class Features implements CsvColumns {
        private static final int LABELS = -1;

        private final RowReader reader;
        private final List<String> names = new ArrayList<>();
        private final List<Column> extra = new ArrayList<>();

        /** For each output, its encoded column or {@link #LABELS}; the latter take the extra columns in turn. */
        private final List<Integer> sources = new ArrayList<>();

        /** A feature that is passed through anyway is not written a second time. */
        Features(Model model, boolean encoded, Table table, Set<String> passed) {
            this.reader = model.transformer().reader();
            Layout layout = model.encoding().layout();
            Names inTable = model.encoding().columnsIn(table.names());
            Set<String> selected = Set.copyOf(model.selected());
            for (int term = 0; term < layout.terms().size(); term++) {
                Feature feature = model.encoding().features().get(term);
                if (!selected.contains(feature.name())) {
                    continue;
                }
                String source = inTable.find(feature.name()).orElse(feature.name());
                int[] columns = layout.columnsOf(term);
                int from = 0;
                if (!encoded && feature instanceof CategoricalFeature category) {
                    from = columns.length - (category.flagged() ? 1 : 0);
                    if (!passed.contains(source)) {
                        add(feature.name(), LABELS);
                        extra.add(new Column(source, Column.Type.LABEL));
                    }
                } else if (!encoded && feature instanceof NumericFeature && passed.contains(source)) {
                    from = 1;
                }
                for (int c = from; c < columns.length; c++) {
                    add(layout.columns().get(columns[c]), columns[c]);
                }
            }
        }

        private void add(String name, int source) {
            names.add(name);
            sources.add(source);
        }

        @Override
        public List<String> names() {
            return names;
        }

        @Override
        public RowReader reader() {
            return reader;
        }

        @Override
        public List<Column> extra() {
            return extra;
        }

        @Override
        public void write(EncodedRows rows, int row, CsvLines lines) {
            int nextLabels = 0;
            for (int source : sources) {
                if (source == LABELS) {
                    lines.text(rows.extra(nextLabels++, row));
                } else {
                    lines.number(rows.value(source, row));
                }
            }
        }
    }
}
