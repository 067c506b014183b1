package occam.spark;

import java.util.List;
import java.util.stream.Stream;
import occam.core.InvalidInputException;
import occam.core.Words;
import org.apache.spark.ml.linalg.SQLDataTypes;
import org.apache.spark.sql.Column;
import org.apache.spark.sql.functions;
import org.apache.spark.sql.types.DataType;
import org.apache.spark.sql.types.DataTypes;
import org.apache.spark.sql.types.NumericType;
import org.apache.spark.sql.types.StructField;
import org.apache.spark.sql.types.StructType;

/** Finds and checks a DataFrame's columns. */
final class Columns {
    private Columns() {}

    static StructField vector(StructType schema, String name) {
        StructField field = field(schema, name);
        if (!field.dataType().equals(SQLDataTypes.VectorType())) {
            throw new InvalidInputException(
                    "Column \"%s\" must hold vectors, not %s. Build it with VectorAssembler.",
                    name, field.dataType().simpleString());
        }
        return field;
    }

    static StructField number(StructType schema, String name) {
        StructField field = field(schema, name);
        if (!(field.dataType() instanceof NumericType)) {
            throw new InvalidInputException(
                    "Column \"%s\" must hold numbers, not %s. Cast it to double.",
                    name, field.dataType().simpleString());
        }
        return field;
    }

    /** Spark ignores letter case when it adds a column, so a name that differs only in case would replace one. */
    static StructType append(StructType schema, StructField field) {
        if (Stream.of(schema.fieldNames()).anyMatch(field.name()::equalsIgnoreCase)) {
            throw new InvalidInputException(
                    "Column \"%s\" already exists. Give the output another name.", field.name());
        }
        return schema.add(field);
    }

    static StructType appendIfNamed(StructType schema, String name, DataType type) {
        return name.isEmpty() ? schema : append(schema, DataTypes.createStructField(name, type, true));
    }

    static StructType appendUnseen(StructType schema, OccamParams stage) {
        return appendIfNamed(schema, stage.getUnseenCol(), DataTypes.BooleanType);
    }

    /** Quotes the name, in which a dot would otherwise mean a field of a struct. */
    static Column column(StructField field) {
        return functions.col('`' + field.name().replace("`", "``") + '`');
    }

    private static StructField field(StructType schema, String name) {
        return schema.apply(Words.resolve("column", name, List.of(schema.fieldNames())));
    }
}
