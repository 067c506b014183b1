package occam.parquet;

import java.io.ByteArrayInputStream;
import java.io.IOException;
import java.nio.ByteBuffer;
import java.util.Arrays;
import java.util.Objects;
import occam.datasets.grid.StoredValues;
import occam.datasets.source.Source;
import org.apache.parquet.bytes.ByteBufferInputStream;
import org.apache.parquet.bytes.BytesInput;
import org.apache.parquet.column.ColumnDescriptor;
import org.apache.parquet.column.Dictionary;
import org.apache.parquet.column.Encoding;
import org.apache.parquet.column.ValuesType;
import org.apache.parquet.column.page.DictionaryPage;
import org.apache.parquet.column.values.ValuesReader;
import org.apache.parquet.column.values.rle.RunLengthBitPackingHybridDecoder;
import org.apache.parquet.format.CompressionCodec;
import org.apache.parquet.format.DataPageHeader;
import org.apache.parquet.format.DataPageHeaderV2;
import org.apache.parquet.format.PageHeader;
import org.jspecify.annotations.Nullable;

/** Reads a column of a row group one page at a time, since writers put up to a million rows in a group. */
final class PageCursor implements Stretch.Cursor {

    /** Gives 1 for each row that has a value, and 0 for a null. */
    private interface Presence {
        int next() throws IOException;
    }

    private static final Presence ALWAYS = () -> 1;

    private final Source source;
    private final Decoding.Copier copier;
    private final CompressionCodec codec;
    private final long offset;
    private final ColumnDescriptor column;
    private long position;
    private int rowsLeft;
    private Presence presence = ALWAYS;
    private @Nullable ValuesReader values;
    private @Nullable Dictionary dictionary;

    /** Takes where the column's pages start in the file. */
    PageCursor(Source source, Decoding decoding, CompressionCodec codec, long offset) {
        this.source = source;
        this.copier = decoding.copier();
        this.column = decoding.column();
        this.codec = codec;
        this.offset = offset;
        this.position = offset;
    }

    @Override
    public void copy(StoredValues into, int row) {
        try {
            while (rowsLeft <= 0) {
                turnPage();
            }
            rowsLeft--;
            if (presence.next() != 0) {
                copier.copy(Objects.requireNonNull(values), into, row);
            }
        } catch (IOException | RuntimeException e) {
            throw Footer.damaged(source, "column \"" + column.getPath()[0] + '"', e);
        }
    }

    private void turnPage() throws IOException {
        values = null; // the old page may go before the new one comes
        presence = ALWAYS;
        ParquetPage page = ParquetPage.read(source, position);
        position = page.end();
        PageHeader header = page.header();
        switch (header.getType()) {
            case DICTIONARY_PAGE -> dictionary = dictionary(page);
            case DATA_PAGE -> {
                DataPageHeader data = header.getData_page_header();
                ByteBufferInputStream in = stream(page.unpacked(codec, 0));
                rowsLeft = data.getNum_values();
                if (column.getMaxDefinitionLevel() > 0) {
                    ValuesReader levels = encoding(data.getDefinition_level_encoding())
                            .getValuesReader(column, ValuesType.DEFINITION_LEVEL);
                    levels.initFromPage(rowsLeft, in);
                    presence = levels::readInteger;
                }
                start(encoding(data.getEncoding()), in);
            }
            case DATA_PAGE_V2 -> {
                DataPageHeaderV2 data = header.getData_page_header_v2();
                int before = data.getRepetition_levels_byte_length();
                int length = data.getDefinition_levels_byte_length();
                rowsLeft = data.getNum_values();
                if (column.getMaxDefinitionLevel() > 0) {
                    byte[] levels =
                            Arrays.copyOfRange(page.bytes(), before, Math.min(page.bytes().length, before + length));
                    presence = new RunLengthBitPackingHybridDecoder(1, new ByteArrayInputStream(levels))::readInt;
                }
                CompressionCodec used = data.isIs_compressed() ? codec : CompressionCodec.UNCOMPRESSED;
                start(encoding(data.getEncoding()), stream(page.unpacked(used, before + length)));
            }
            case INDEX_PAGE -> {}
        }
    }

    private void start(Encoding encoding, ByteBufferInputStream in) throws IOException {
        ValuesReader reader;
        if (encoding.usesDictionary()) {
            dictionary = dictionary == null ? dictionary(ParquetPage.read(source, offset)) : dictionary;
            reader = encoding.getDictionaryBasedValuesReader(column, ValuesType.VALUES, dictionary);
        } else {
            dictionary = null; // as large as a page, and a writer that has outgrown it seldom goes back
            reader = encoding.getValuesReader(column, ValuesType.VALUES);
        }
        if (in.available() > 0 || encoding.usesDictionary()) {
            reader.initFromPage(rowsLeft, in);
        } // a page of nulls may have no bytes
        values = reader;
    }

    private Dictionary dictionary(ParquetPage page) throws IOException {
        byte[] bytes = page.unpacked(codec, 0);
        int size = page.header().getDictionary_page_header().getNum_values();
        if (size > 8L * bytes.length) {
            throw new IOException("The dictionary is too short.");
        }
        return Encoding.PLAIN.initDictionary(column, new DictionaryPage(BytesInput.from(bytes), size, Encoding.PLAIN));
    }

    private static Encoding encoding(org.apache.parquet.format.Encoding stored) {
        return Encoding.valueOf(stored.name());
    }

    private static ByteBufferInputStream stream(byte[] bytes) {
        return ByteBufferInputStream.wrap(ByteBuffer.wrap(bytes));
    }
}
