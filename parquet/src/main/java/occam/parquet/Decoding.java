package occam.parquet;

import java.math.BigDecimal;
import java.math.BigInteger;
import java.nio.ByteBuffer;
import java.nio.ByteOrder;
import java.nio.charset.StandardCharsets;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalTime;
import java.time.format.DateTimeFormatter;
import java.util.Arrays;
import java.util.HexFormat;
import java.util.Optional;
import java.util.Set;
import java.util.UUID;
import java.util.function.Function;
import java.util.function.LongFunction;
import java.util.function.ToLongFunction;
import occam.datasets.grid.StoredValues;
import org.apache.parquet.column.ColumnDescriptor;
import org.apache.parquet.column.values.ValuesReader;
import org.apache.parquet.format.ConvertedType;
import org.apache.parquet.format.FieldRepetitionType;
import org.apache.parquet.format.LogicalType;
import org.apache.parquet.format.SchemaElement;
import org.apache.parquet.format.Type;
import org.apache.parquet.schema.PrimitiveType;
import org.apache.parquet.schema.PrimitiveType.PrimitiveTypeName;
import org.apache.parquet.schema.Type.Repetition;
import org.jspecify.annotations.Nullable;

/**
 * How a column's values become cells: numbers as they are, and anything else as a CSV file would spell it.
 *
 * @param isDuration whether they are durations, which become seconds
 */
record Decoding(ColumnDescriptor column, Copier copier, boolean isDuration) {
    private static final long NANOS_A_SECOND = 1_000_000_000;
    private static final int MOST_DECIMALS = 1000;
    private static final long SECONDS_A_DAY = 86_400;
    private static final long JULIAN_DAY_OF_EPOCH = 2_440_588;

    interface Copier {
        /** Sets a row to the next value. */
        void copy(ValuesReader values, StoredValues into, int row);
    }

    /** Returns nothing for a type that is neither a number, a time nor text. */
    static Optional<Decoding> of(SchemaElement field, WriterNotes notes) {
        LogicalType logical = field.isSetLogicalType() ? field.getLogicalType() : new LogicalType();
        String kind = kind(logical, field.getConverted_type());
        if (Set.of("GEOMETRY", "GEOGRAPHY", "BSON", "INTERVAL").contains(kind)) {
            return Optional.empty();
        }
        PrimitiveTypeName type = field.getType() == Type.BYTE_ARRAY
                ? PrimitiveTypeName.BINARY
                : PrimitiveTypeName.valueOf(field.getType().name());
        boolean optional = field.getRepetition_type() == FieldRepetitionType.OPTIONAL;
        Repetition repetition = optional ? Repetition.OPTIONAL : Repetition.REQUIRED;
        PrimitiveType stored = new PrimitiveType(repetition, type, field.getType_length(), field.getName());
        ColumnDescriptor column = new ColumnDescriptor(new String[] {field.getName()}, stored, 0, optional ? 1 : 0);
        Integer digits = durationDigits(field, kind, notes);
        String frequency = notes.periods.get(field.getName());
        Copier copier;
        if (digits != null) {
            copier = (values, into, row) -> into.setDecimal(row, BigDecimal.valueOf(values.readLong(), digits));
        } else if (frequency != null) {
            LongFunction<Object> starts = Periods.starts(field.getName(), frequency);
            copier = text(values -> starts.apply(values.readLong()));
        } else {
            copier = kind.equals("DECIMAL") ? decimals(field, logical) : copier(field.getType(), kind);
        }
        return Optional.of(new Decoding(column, copier, digits != null));
    }

    /** Older writers give only a converted type, and newer ones give it too where there is one. This spells both alike. */
    private static String kind(LogicalType logical, @Nullable ConvertedType converted) {
        if (logical.isSetTIMESTAMP()) {
            return "TIMESTAMP_" + logical.getTIMESTAMP().getUnit().getSetField();
        }
        if (logical.isSetTIME()) {
            return "TIME_" + logical.getTIME().getUnit().getSetField();
        }
        return String.valueOf(converted == null ? logical.getSetField() : converted);
    }

    /** Returns how many digits of a duration lie below a second, or null if the column holds none. */
    private static @Nullable Integer durationDigits(SchemaElement field, String kind, WriterNotes notes) {
        if (field.getType() != Type.INT64) {
            return null;
        }
        if (kind.startsWith("TIME_") && notes.elapsed.contains(field.getName())) {
            return kind.endsWith("NANOS") ? 9 : 6;
        }
        return notes.durations.get(field.getName());
    }

    private static Copier copier(Type type, String kind) {
        return switch (type) {
            case DOUBLE -> (values, into, row) -> into.setDouble(row, values.readDouble());
            case FLOAT -> (values, into, row) -> into.setFloat(row, values.readFloat());
            case BOOLEAN -> text(values -> values.readBoolean());
            case INT32 ->
                integers(
                        kind.startsWith("UINT")
                                ? values -> Integer.toUnsignedLong(values.readInteger())
                                : ValuesReader::readInteger,
                        kind);
            case INT64 -> integers(ValuesReader::readLong, kind);
            case INT96 ->
                text(values -> {
                    ByteBuffer moment = littleEndian(values);
                    long nanos = moment.getLong();
                    return Instant.ofEpochSecond((moment.getInt() - JULIAN_DAY_OF_EPOCH) * SECONDS_A_DAY, nanos);
                });
            case BYTE_ARRAY, FIXED_LEN_BYTE_ARRAY ->
                switch (kind) {
                    case "FLOAT16" ->
                        (values, into, row) ->
                                into.setDouble(row, half(littleEndian(values).getShort()));
                    case "UUID" -> text(values -> uuid(values.readBytes().toByteBuffer()));
                    default -> text(values -> string(values.readBytes().getBytesUnsafe()));
                };
        };
    }

    private static Copier integers(ToLongFunction<ValuesReader> next, String kind) {
        long ticks = kind.endsWith("MILLIS") ? 1000 : kind.endsWith("MICROS") ? 1_000_000 : NANOS_A_SECOND;
        if (kind.equals("DATE")) {
            return text(values -> LocalDate.ofEpochDay(next.applyAsLong(values)));
        }
        if (kind.startsWith("TIMESTAMP_")) {
            return text(values -> {
                long count = next.applyAsLong(values);
                return Instant.ofEpochSecond(count / ticks, count % ticks * (NANOS_A_SECOND / ticks));
            });
        }
        if (kind.startsWith("TIME_")) {
            return text(values -> DateTimeFormatter.ISO_LOCAL_TIME.format(
                    LocalTime.MIDNIGHT.plusNanos(next.applyAsLong(values) * (NANOS_A_SECOND / ticks))));
        }
        if (kind.equals("UINT_64")) {
            return (values, into, row) ->
                    into.setDecimal(row, new BigDecimal(Long.toUnsignedString(next.applyAsLong(values))));
        }
        return (values, into, row) -> into.setLong(row, next.applyAsLong(values));
    }

    private static Copier decimals(SchemaElement field, LogicalType logical) {
        int scale = logical.isSetDECIMAL() ? logical.getDECIMAL().getScale() : field.getScale();
        if (scale < 0 || scale > MOST_DECIMALS) {
            throw new IllegalArgumentException("The scale is " + scale + ".");
        }
        Function<ValuesReader, BigDecimal> next = switch (field.getType()) {
            case INT32 -> values -> BigDecimal.valueOf(values.readInteger(), scale);
            case INT64 -> values -> BigDecimal.valueOf(values.readLong(), scale);
            default ->
                values -> {
                    BigInteger digits = new BigInteger(values.readBytes().getBytesUnsafe());
                    // Only a decimal made from a long becomes a double without being printed.
                    return digits.bitLength() < Long.SIZE
                            ? BigDecimal.valueOf(digits.longValue(), scale)
                            : new BigDecimal(digits, scale);
                };
        };
        return (values, into, row) -> into.setDecimal(row, next.apply(values));
    }

    private static Copier text(Function<ValuesReader, Object> next) {
        return (values, into, row) -> into.setText(row, next.apply(values).toString());
    }

    /** Bytes that are not UTF-8 are spelled in hexadecimal, so that different ones stay different. */
    private static String string(byte[] bytes) {
        String text = new String(bytes, StandardCharsets.UTF_8);
        boolean exact = text.indexOf('\uFFFD') < 0 || Arrays.equals(bytes, text.getBytes(StandardCharsets.UTF_8));
        return exact ? text : "0x" + HexFormat.of().formatHex(bytes);
    }

    private static UUID uuid(ByteBuffer bytes) {
        return new UUID(bytes.getLong(), bytes.getLong());
    }

    private static ByteBuffer littleEndian(ValuesReader values) {
        return ByteBuffer.wrap(values.readBytes().getBytesUnsafe()).order(ByteOrder.LITTLE_ENDIAN);
    }

    /** IEEE 754 binary16: a sign, five bits of exponent with a bias of 15, and ten of fraction. */
    private static double half(short bits) {
        int exponent = (bits >> 10) & 31;
        int fraction = bits & 1023;
        if (exponent == 31 && fraction != 0) {
            return Double.NaN;
        }
        double size = exponent == 31
                ? Double.POSITIVE_INFINITY
                : Math.scalb(fraction + (exponent == 0 ? 0.0 : 1024), Math.max(exponent, 1) - 25);
        return bits < 0 ? -size : size;
    }
}
