package occam.spark;

import java.util.ArrayList;
import java.util.List;
import java.util.stream.Stream;
import occam.core.InvalidInputException;
import occam.core.Words;
import org.apache.spark.ml.linalg.SQLDataTypes;
import org.apache.spark.ml.linalg.Vector;
import org.apache.spark.sql.Column;
import org.apache.spark.sql.Dataset;
import org.apache.spark.sql.Row;
import org.apache.spark.sql.api.java.UDF1;
import org.apache.spark.sql.functions;
import org.apache.spark.sql.types.DataType;
import org.apache.spark.sql.types.DataTypes;
import org.apache.spark.sql.types.NumericType;
import org.apache.spark.sql.types.StructField;
import org.apache.spark.sql.types.StructType;
import org.jspecify.annotations.Nullable;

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

    /** Adds the outputs that have a name, and then the stage's {@code unseenCol}. */
    static StructType append(StructType schema, List<StructField> outputs, OccamParams<?> stage) {
        List<StructField> fields = new ArrayList<>(outputs);
        fields.add(output(stage.getUnseenCol(), DataTypes.BooleanType));
        fields.removeIf(field -> field.name().isEmpty());
        StructType all = schema;
        for (StructField field : fields) {
            // Spark ignores letter case when it adds a column, so a name that differs only in case would replace one.
            if (Stream.of(all.fieldNames()).anyMatch(field.name()::equalsIgnoreCase)) {
                throw new InvalidInputException(
                        "Column \"%s\" already exists. Give the output another name.", field.name());
            }
            all = all.add(field);
        }
        return all;
    }

    static StructField output(String name, DataType type) {
        return DataTypes.createStructField(name, type, true);
    }

    /** Adds or replaces a column, with its metadata, by a function of a column of vectors. */
    static Dataset<Row> with(
            Dataset<?> data, StructField output, StructField input, UDF1<Vector, @Nullable Object> value) {
        Column values = functions.udf(value, output.dataType()).apply(column(input));
        return data.withColumn(output.name(), values.as(output.name(), output.metadata()));
    }

    /** Quotes the name, in which a dot would otherwise mean a field of a struct. */
    static Column column(StructField field) {
        return functions.col('`' + field.name().replace("`", "``") + '`');
    }

    private static StructField field(StructType schema, String name) {
        return schema.apply(Words.resolve("column", name, List.of(schema.fieldNames())));
    }
}
