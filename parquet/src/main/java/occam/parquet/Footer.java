package occam.parquet;

import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.io.InputStream;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.util.ArrayList;
import java.util.Iterator;
import java.util.List;
import java.util.Optional;
import occam.core.InvalidInputException;
import occam.core.cells.Spelling;
import occam.datasets.source.Source;
import org.apache.parquet.format.ColumnMetaData;
import org.apache.parquet.format.CompressionCodec;
import org.apache.parquet.format.FieldRepetitionType;
import org.apache.parquet.format.FileMetaData;
import org.apache.parquet.format.RowGroup;
import org.apache.parquet.format.SchemaElement;
import org.apache.parquet.format.Util;

/** What the end of a file says of its columns, and where their pages lie. */
final class Footer {
    /** The length of the metadata, and the signature again. */
    private static final int TAIL_BYTES = 8;

    private static final int SIGNATURE = 0x31524150; // PAR1

    final List<String> names = new ArrayList<>();
    final List<List<Stretch>> columns = new ArrayList<>();

    /** The levels of a pandas index that have no name. */
    final List<List<Stretch>> nameless = new ArrayList<>();

    final List<String> setAside = new ArrayList<>();
    final List<String> durations = new ArrayList<>();

    /** The name of an index whose values are lost, if there is one. */
    final List<String> lost = new ArrayList<>();

    final long rows;

    private Footer(Source source, FileMetaData file) throws IOException {
        rows = file.getRow_groups().stream().mapToLong(RowGroup::getNum_rows).sum();
        WriterNotes notes = new WriterNotes(file);
        Iterator<SchemaElement> schema = file.getSchema().iterator();
        int leaf = 0;
        int indexes = 0;
        for (int left = schema.next().getNum_children(); left > 0; left--) {
            SchemaElement field = schema.next();
            String name = Spelling.clean(field.getName());
            boolean flat = field.getNum_children() == 0 && field.getRepetition_type() != FieldRepetitionType.REPEATED;
            Optional<Decoding> decoding = flat ? Decoding.of(field, notes) : Optional.empty();
            if (decoding.isEmpty()) {
                setAside.add(name);
            } else if (notes.isNameless(field.getName())) {
                nameless.add(chunks(source, file, leaf, decoding.get()));
            } else {
                // pandas stores an index last; in its CSV it comes first.
                int place = notes.isIndex(field.getName()) ? indexes++ : names.size();
                add(place, name, chunks(source, file, leaf, decoding.get()));
                if (decoding.get().isDuration()) {
                    durations.add(name);
                }
            }
            for (int open = field.getNum_children(); open > 0; open--) {
                SchemaElement inner = schema.next();
                open += inner.getNum_children();
                leaf += inner.isSetType() && inner.getNum_children() == 0 ? 1 : 0;
            }
            leaf += field.isSetType() && field.getNum_children() == 0 ? 1 : 0;
        }
        if (notes.range != null) {
            addRange(notes.range);
        }
    }

    void add(int place, String name, List<Stretch> column) {
        names.add(place, name);
        columns.add(place, column);
    }

    /** A part or a filtered copy carries the range of the whole frame, which says nothing of its own rows. */
    private void addRange(WriterNotes.RangeIndex range) {
        String name = Spelling.clean(range.name());
        if (names.contains(name)) {
            return;
        }
        if (Math.max(0, -Math.floorDiv(range.start() - range.stop(), range.step())) == rows) {
            add(0, name, List.of(Stretch.steps(rows, range.start(), range.step())));
        } else {
            lost.add(name);
        }
    }

    static Footer read(Source source) throws IOException {
        byte[] metadata = metadata(source);
        try {
            FileMetaData file = Util.readFileMetaData(new ByteArrayInputStream(metadata));
            if (file.isSetEncryption_algorithm()) {
                throw new InvalidInputException(
                        "%s is an encrypted Parquet file. Save it without encryption.", source.name());
            }
            return new Footer(source, file);
        } catch (IOException | RuntimeException e) {
            throw damaged(source, "its list of columns", e);
        }
    }

    /** Puts whatever the library threw at bad bytes into words. */
    static InvalidInputException damaged(Source source, String part, Exception cause) {
        if (cause instanceof InvalidInputException explained) {
            return explained;
        }
        InvalidInputException refusal = new InvalidInputException(
                "%s is a damaged Parquet file: %s cannot be read. Copy or export it again.", source.name(), part);
        refusal.addSuppressed(cause);
        return refusal;
    }

    private static byte[] metadata(Source source) throws IOException {
        long end = source.size() - TAIL_BYTES;
        if (end > 0) {
            ByteBuffer tail = ByteBuffer.wrap(bytes(source, end, TAIL_BYTES)).order(ByteOrder.LITTLE_ENDIAN);
            int length = tail.getInt();
            if (tail.getInt() == SIGNATURE && length > 0 && length < end) {
                return bytes(source, end - length, length);
            }
        }
        throw new InvalidInputException(
                "%s lacks the end of a Parquet file, as if it were cut short. Copy or export it again.", source.name());
    }

    private static byte[] bytes(Source source, long offset, int length) throws IOException {
        try (InputStream in = source.open()) {
            in.skipNBytes(offset);
            return in.readNBytes(length);
        }
    }

    private static List<Stretch> chunks(Source source, FileMetaData file, int leaf, Decoding decoding)
            throws IOException {
        List<Stretch> chunks = new ArrayList<>();
        for (RowGroup group : file.getRow_groups()) {
            ColumnMetaData chunk = group.getColumns().get(leaf).getMeta_data();
            if (group.getNum_rows() < 0 || chunk.getNum_values() != group.getNum_rows()) {
                throw new IOException("The counts of rows differ.");
            }
            long dictionary = chunk.getDictionary_page_offset();
            long offset =
                    dictionary > 0 ? Math.min(dictionary, chunk.getData_page_offset()) : chunk.getData_page_offset();
            CompressionCodec codec = chunk.getCodec();
            chunks.add(new Stretch(group.getNum_rows(), () -> new PageCursor(source, decoding, codec, offset)));
        }
        return chunks;
    }
}
