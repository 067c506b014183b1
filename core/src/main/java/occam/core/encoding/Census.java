package occam.core.encoding;

import java.io.Serializable;
import java.util.ArrayList;
import java.util.List;
import java.util.Map;
import java.util.stream.Stream;
import occam.core.encoding.feature.Feature;
import occam.core.encoding.feature.NumericFeature;
import occam.core.encoding.feature.UnseenLabels;

/** What a pass over a table found: the rows used and dropped, how each column was read, and the warnings. */
public final class Census implements Serializable {
    private static final long serialVersionUID = 1L;

    /** A service may add batches for ever, each with a warning of its own. */
    private static final int MOST_NOTES = 100;

    private final transient Encoding encoding;
    private final List<ColumnSummary> columns;
    private final List<String> notes;
    final Gaps gaps;
    final UnseenLabels unseen = new UnseenLabels();
    final Fingerprint fingerprint = new Fingerprint();

    /** Starts with no rows. Only whoever made it may count some, and before handing it out. */
    Census(Encoding encoding, List<ColumnSummary> columns, List<String> notes, Gaps gaps) {
        this.encoding = encoding;
        this.columns = columns;
        this.notes = notes;
        this.gaps = gaps.emptied();
    }

    Census add(Census later) {
        gaps.add(later.gaps);
        unseen.add(later.unseen);
        fingerprint.add(later.fingerprint);
        return this;
    }

    /** Returns how many rows were used. */
    public long rows() {
        return gaps.kept();
    }

    /** Returns how many were dropped for missing cells. */
    public long droppedRows() {
        return gaps.dropped();
    }

    /** Returns how each column of the training table was read. */
    public List<ColumnSummary> columns() {
        Map<String, Long> missing = gaps.byColumn();
        return columns.stream()
                .map(column -> new ColumnSummary(
                        column.name(), column.use(), column.detail(), missing.getOrDefault(column.name(), 0L)))
                .toList();
    }

    /** Returns the table's own warnings, then those about columns, missing cells and unseen labels. */
    public List<String> warnings() {
        List<String> all = new ArrayList<>(notes);
        all.addAll(gaps.warnings());
        all.addAll(unseen.warnings(encoding.features(), rows()));
        return List.copyOf(all);
    }

    /** Returns a 64-bit fingerprint of the encoded rows in order, in hexadecimal. */
    public String dataHash() {
        return fingerprint.text(encoding.layout());
    }

    /** Returns the encoding, with the extents of these rows. */
    public Encoding encoding() {
        Map<String, Long> missing = gaps.byColumn();
        long[] filled = new long[encoding.layout().width() + 1];
        for (Feature feature : encoding.features()) {
            if (feature instanceof NumericFeature number && number.fill() != null) {
                filled[encoding.placeOf(number.column())] = missing.getOrDefault(number.name(), 0L);
            }
        }
        return encoding.withExtents(fingerprint.extents(filled));
    }

    /** Fails with advice if there are no rows, or if more than half were dropped where they could be imputed. */
    public void requireEnoughRows() {
        gaps.requireEnough();
    }

    /** Returns a census that was deserialized with its encoding, which travels apart. */
    public Census restored(Encoding same) {
        return new Census(same, columns, notes, gaps).add(this);
    }

    /** Returns the census of no rows under the same encoding. */
    public Census emptied() {
        return new Census(encoding, columns, notes, gaps);
    }

    /** Returns the census of these rows and later ones under the same encoding. */
    public Census plus(Census later) {

        List<String> allNotes = Stream.concat(notes.stream(), later.notes.stream())
                .distinct()
                .limit(Math.max(MOST_NOTES, notes.size()))
                .toList();
        return new Census(encoding, columns, allNotes, gaps).add(this).add(later);
    }
}
