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
import org.apache.parquet.format.TimeUnit;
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
        // Older writers give only a converted type, and newer ones give it too where there is one.
        ConvertedType converted = field.getConverted_type();
        if (logical.isSetGEOMETRY()
                || logical.isSetGEOGRAPHY()
                || converted == ConvertedType.BSON
                || converted == ConvertedType.INTERVAL) {
            return Optional.empty();
        }
        PrimitiveTypeName type = field.getType() == Type.BYTE_ARRAY
                ? PrimitiveTypeName.BINARY
                : PrimitiveTypeName.valueOf(field.getType().name());
        boolean optional = field.getRepetition_type() == FieldRepetitionType.OPTIONAL;
        ColumnDescriptor column = new ColumnDescriptor(
                new String[] {field.getName()},
                new PrimitiveType(
                        optional ? Repetition.OPTIONAL : Repetition.REQUIRED,
                        type,
                        field.getType_length(),
                        field.getName()),
                0,
                optional ? 1 : 0);
        Integer digits = durationDigits(field, logical, notes);
        if (digits != null) {
            return Optional.of(new Decoding(
                    column,
                    (values, into, row) -> into.setDecimal(row, BigDecimal.valueOf(values.readLong(), digits)),
                    true));
        }
        String frequency = notes.periods.get(field.getName());
        if (frequency != null) {
            LongFunction<Object> starts = Periods.starts(field.getName(), frequency);
            return Optional.of(new Decoding(column, text(values -> starts.apply(values.readLong())), false));
        }
        boolean decimal = logical.isSetDECIMAL() || converted == ConvertedType.DECIMAL;
        return Optional.of(new Decoding(
                column,
                decimal ? decimals(field, logical) : copier(field.getType(), logical, String.valueOf(converted)),
                false));
    }

    /** Returns how many digits of a duration lie below a second, or null if the column holds none. */
    private static @Nullable Integer durationDigits(SchemaElement field, LogicalType logical, WriterNotes notes) {
        if (field.getType() != Type.INT64) {
            return null;
        }
        boolean time = logical.isSetTIME() || field.getConverted_type() == ConvertedType.TIME_MICROS;
        if (time && notes.elapsed.contains(field.getName())) {
            return logical.isSetTIME() && logical.getTIME().getUnit().isSetNANOS() ? 9 : 6;
        }
        return notes.durations.get(field.getName());
    }

    private static Copier copier(Type type, LogicalType logical, String converted) {
        return switch (type) {
            case DOUBLE -> (values, into, row) -> into.setDouble(row, values.readDouble());
            case FLOAT -> (values, into, row) -> into.setFloat(row, values.readFloat());
            case BOOLEAN -> text(values -> values.readBoolean());
            case INT32 ->
                integers(
                        converted.startsWith("UINT")
                                ? values -> Integer.toUnsignedLong(values.readInteger())
                                : ValuesReader::readInteger,
                        logical,
                        converted);
            case INT64 -> integers(ValuesReader::readLong, logical, converted);
            case INT96 ->
                text(values -> {
                    ByteBuffer moment = littleEndian(values);
                    long nanos = moment.getLong();
                    return Instant.ofEpochSecond((moment.getInt() - JULIAN_DAY_OF_EPOCH) * SECONDS_A_DAY, nanos);
                });
            case BYTE_ARRAY -> text(values -> string(values.readBytes().getBytesUnsafe()));
            case FIXED_LEN_BYTE_ARRAY ->
                logical.isSetFLOAT16()
                        ? (values, into, row) ->
                                into.setDouble(row, half(littleEndian(values).getShort()))
                        : text(values -> logical.isSetUUID()
                                ? uuid(values.readBytes().toByteBuffer())
                                : string(values.readBytes().getBytesUnsafe()));
        };
    }

    private static Copier integers(ToLongFunction<ValuesReader> next, LogicalType logical, String converted) {
        if (logical.isSetDATE() || converted.equals("DATE")) {
            return text(values -> LocalDate.ofEpochDay(next.applyAsLong(values)));
        }
        if (logical.isSetTIMESTAMP() || converted.startsWith("TIMESTAMP_")) {
            long ticks = logical.isSetTIMESTAMP()
                    ? ticksASecond(logical.getTIMESTAMP().getUnit())
                    : ticksASecond(converted);
            return text(values -> {
                long count = next.applyAsLong(values);
                return Instant.ofEpochSecond(count / ticks, count % ticks * (NANOS_A_SECOND / ticks));
            });
        }
        if (logical.isSetTIME() || converted.startsWith("TIME_")) {
            long ticks = logical.isSetTIME() ? ticksASecond(logical.getTIME().getUnit()) : ticksASecond(converted);
            return text(values -> DateTimeFormatter.ISO_LOCAL_TIME.format(
                    LocalTime.MIDNIGHT.plusNanos(next.applyAsLong(values) * (NANOS_A_SECOND / ticks))));
        }
        if (converted.equals("UINT_64")) {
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

    private static long ticksASecond(TimeUnit unit) {
        return unit.isSetMILLIS() ? 1000 : unit.isSetMICROS() ? 1_000_000 : NANOS_A_SECOND;
    }

    private static long ticksASecond(String converted) {
        return converted.endsWith("MILLIS") ? 1000 : 1_000_000;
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
