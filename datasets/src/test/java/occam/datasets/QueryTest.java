package occam.datasets;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;
import static org.junit.jupiter.params.provider.Arguments.arguments;

import java.lang.reflect.InvocationHandler;
import java.lang.reflect.Proxy;
import java.sql.Connection;
import java.sql.DriverManager;
import java.sql.PreparedStatement;
import java.sql.ResultSet;
import java.sql.ResultSetMetaData;
import java.sql.SQLException;
import java.sql.Types;
import java.time.LocalDateTime;
import java.time.OffsetTime;
import java.time.ZoneOffset;
import java.util.List;
import java.util.Map;
import java.util.concurrent.atomic.AtomicBoolean;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import occam.core.Execution;
import occam.core.table.Column;
import occam.core.table.Table;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.Arguments;
import org.junit.jupiter.params.provider.MethodSource;

/** Queries on H2, in memory. */
class QueryTest {
    private static Connection connect() throws SQLException {
        return DriverManager.getConnection("jdbc:h2:mem:;DATABASE_TO_UPPER=false;TIME ZONE=Asia/Tokyo");
    }

    private static Table query(String sql) throws SQLException {
        try (Connection connection = connect()) {
            Table table = Tables.query(connection, sql);
            assertThat(connection.getAutoCommit()).isTrue();
            return table;
        }
    }

    @Test
    void typesAndNullsReadAsTheirCsvDoes() throws SQLException {
        Read read = Read.of(query("""
        SELECT * FROM (VALUES
          (1, 1.234, CAST(0.5 AS REAL), TRUE, CAST(' a;"b' AS CLOB), DATE '2024-02-01', ARRAY[1],
           TIMESTAMP '2024-03-31 02:30:00', TIMESTAMP WITH TIME ZONE '2024-01-01 09:00:00+02', '12 kg'),
          (NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, NULL, '3 kg'))
        AS t(n, price, f, ok, note, sold, tags, seen, zoned, mass)"""));

        assertThat(read.text()).isEqualTo(Read.of("""
        n,price,f,ok,note,sold,seen,zoned,mass
        1,1.234,0.5,TRUE,"a;""b",2024-02-01,2024-03-31 02:30,2024-01-01 07:00,12 kg
        ,,,,,,,,3 kg
        """).text());
        assertThat(read.warnings()).contains("Set aside", "\"tags\"");
    }

    @Test
    void everyPassSeesTheRowsOfOneRun() throws SQLException {
        Table table = query("SELECT X, RAND() r, RAND() r, X + 9007199254740992 id FROM SYSTEM_RANGE(1, 20000)");
        Read first = Read.of(table, table.columns(), Execution.SERIAL);

        assertThat(table.names()).containsExactly("X", "r", "r_2", "id");
        assertThat(first.column(0))
                .isEqualTo(IntStream.rangeClosed(1, 20_000)
                        .mapToObj(Integer::toString)
                        .toList());
        assertThat(Read.of(table).rows()).isEqualTo(first.rows());
        assertThat(Read.of(table, List.of(new Column("id", Column.Type.LABEL)), Execution.SERIAL)
                        .column(0))
                .startsWith("9007199254740993");
    }

    @Test
    void aPreparedStatementTakesOptions() throws SQLException {
        try (Connection connection = connect();
                PreparedStatement statement = connection.prepareStatement("SELECT X a, X b FROM SYSTEM_RANGE(1, ?)")) {
            statement.setInt(1, 2);
            Table table = Tables.read(statement.executeQuery(), ReadOptions.DEFAULTS.withNaIn(List.of("b=2")));

            assertThat(Read.of(table).text()).isEqualTo("a|b / 1|1 / 2|_");
        }
    }

    @Test
    void anEmptyResultHasItsColumnsAndAFailureLeavesTheConnectionAsItWas() throws SQLException {
        assertThat(Read.of(query("SELECT 1 a WHERE FALSE")).text()).isEqualTo("a");
        try (Connection connection = connect()) {
            assertThatThrownBy(() -> Tables.query(connection, "SELECT * FROM nowhere"))
                    .isInstanceOf(SQLException.class);
            assertThat(connection.getAutoCommit()).isTrue();
        }
    }

    /**
     * What Connector/J 9.1 on MySQL 9.6 and pgJDBC 42.7 on PostgreSQL 15 answered in Berlin's zone. Unasked, they threw or
     * gave another value.
     */
    static Stream<Arguments> driversAnswers() {
        LocalDateTime skipped = LocalDateTime.of(2024, 3, 31, 2, 30);
        return Stream.of(
                arguments("BIT", Types.BIT, "java.lang.Boolean", "5", "5"),
                arguments("YEAR", Types.DATE, "java.sql.Date", 2024, "2024"),
                arguments("TIME", Types.TIME, "java.sql.Time", "30:00:00", "30:00:00"),
                arguments("TIMESTAMP", Types.TIMESTAMP, "java.sql.Timestamp", skipped, "2024-03-31T02:30"),
                arguments("money", Types.DOUBLE, "org.postgresql.util.PGmoney", "-$1,234.50", "-1234.5"),
                arguments("timetz", Types.TIME, "java.sql.Time", OffsetTime.parse("23:30-05:00"), "23:30-05:00"),
                arguments(
                        "timestamptz",
                        Types.TIMESTAMP,
                        "java.sql.Timestamp",
                        skipped.atOffset(ZoneOffset.UTC),
                        "2024-03-31T02:30"));
    }

    @ParameterizedTest
    @MethodSource("driversAnswers")
    void aDriverIsAskedForWhatItCanGive(String typeName, int type, String className, Object answer, String cell)
            throws SQLException {
        Map<String, Object> described = Map.of(
                "getColumnCount",
                1,
                "getColumnLabel",
                "x",
                "getColumnType",
                type,
                "getColumnTypeName",
                typeName,
                "getColumnClassName",
                className);
        ResultSetMetaData header =
                fake(ResultSetMetaData.class, (self, method, given) -> described.get(method.getName()));
        AtomicBoolean unread = new AtomicBoolean(true);
        ResultSet rows = fake(ResultSet.class, (self, method, given) -> switch (method.getName()) {
            case "getMetaData" -> header;
            case "next" -> unread.getAndSet(false);
            default -> {
                assertThat(given.length == 2 ? given[1] : method.getReturnType())
                        .isEqualTo(answer.getClass());
                yield answer;
            }
        });

        assertThat(Read.of(Tables.read(rows, ReadOptions.DEFAULTS)).column(0)).containsExactly(cell);
    }

    private static <T> T fake(Class<T> type, InvocationHandler answers) {
        return type.cast(Proxy.newProxyInstance(QueryTest.class.getClassLoader(), new Class<?>[] {type}, answers));
    }
}
