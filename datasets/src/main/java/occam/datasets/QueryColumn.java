package occam.datasets;

import java.math.BigDecimal;
import java.sql.Clob;
import java.sql.ResultSet;
import java.sql.ResultSetMetaData;
import java.sql.SQLException;
import java.sql.Timestamp;
import java.time.Instant;
import java.time.LocalDate;
import java.time.LocalDateTime;
import java.time.OffsetDateTime;
import java.time.OffsetTime;
import java.time.ZoneOffset;
import java.util.GregorianCalendar;
import occam.datasets.grid.StoredValues;
import org.jspecify.annotations.Nullable;

/** Reads one column of a query. What a driver gives unasked may be rounded to a boolean, or be in this machine's zone. */
record QueryColumn(int column, Getter getter) {
    interface Getter {
        @Nullable
        Object get(ResultSet rows, int column) throws SQLException;
    }

    /** Some types differ from others only by name: those in capitals are MySQL's, and the rest PostgreSQL's. */
    static QueryColumn of(ResultSetMetaData header, int column) throws SQLException {
        String type = String.valueOf(header.getColumnTypeName(column));
        Getter getter = switch (String.valueOf(header.getColumnClassName(column))) {
            case "java.lang.Boolean" -> type.matches("BIT|BOOLEAN") ? QueryColumn::flagOrNumber : ResultSet::getObject;
            case "java.sql.Date" -> as(type.equals("YEAR") ? Integer.class : LocalDate.class);
            // A time may be negative, or over a day.
            case "java.sql.Time" -> type.equals("timetz") ? as(OffsetTime.class) : ResultSet::getString;
            case "java.sql.Timestamp" ->
                header.getClass().getName().startsWith("org.mariadb.")
                        ? QueryColumn::inUtc
                        : as(type.equals("timestamptz") ? OffsetDateTime.class : LocalDateTime.class);
            case "org.postgresql.util.PGmoney" -> ResultSet::getString;
            default -> ResultSet::getObject;
        };
        return new QueryColumn(column, getter);
    }

    /** MariaDB's driver passes even a LocalDateTime through this machine's zone, which may skip an hour. */
    private static @Nullable Object inUtc(ResultSet rows, int column) throws SQLException {
        Timestamp moment = rows.getTimestamp(column, GregorianCalendar.from(Instant.EPOCH.atZone(ZoneOffset.UTC)));
        return moment == null ? null : LocalDateTime.ofInstant(moment.toInstant(), ZoneOffset.UTC);
    }

    private static Getter as(Class<?> type) {
        return (rows, column) -> rows.getObject(column, type);
    }

    /** A TINYINT(1) is declared a boolean, but holds any small number. */
    private static @Nullable Object flagOrNumber(ResultSet rows, int column) throws SQLException {
        String text = rows.getString(column);
        return text != null && text.matches("-?\\d+") ? new BigDecimal(text) : rows.getObject(column);
    }

    void copy(ResultSet rows, StoredValues into, int row) throws SQLException {
        Object value = getter.get(rows, column);
        if (value instanceof Double number) {
            into.setDouble(row, number);
        } else if (value instanceof Float number) {
            into.setFloat(row, number);
        } else if (value instanceof Number number) {
            into.setDecimal(row, new BigDecimal(number.toString()));
        } else if (value instanceof Clob text) {
            into.setText(row, text.getSubString(1, Math.toIntExact(text.length())));
        } else if (value != null) {
            into.setText(row, value instanceof byte[] ? rows.getString(column) : value.toString());
        }
    }
}
