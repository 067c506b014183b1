package occam.datasets;

import java.io.IOException;
import java.io.InputStream;
import java.io.UncheckedIOException;
import occam.core.Execution;
import occam.core.InvalidInputException;
import occam.core.table.Table;
import occam.datasets.source.Source;
import occam.datasets.source.Text;

/**
 * A published table that comes with Occam, and its credit.
 *
 * @param name what users call it
 * @param target the column that is usually predicted
 * @param description what the rows and the target are
 * @param source where the data were first published
 * @param origin the software package that the table was exported from
 * @param terms that package's licence
 */
public record BundledDataset(
        String name, String target, String description, String source, String origin, String terms) {
    /** Returns the rows. */
    public Table table() {
        return FileFormat.text(Text.ofFile(Source.of(name, csv())), ReadOptions.DEFAULTS, Execution.SERIAL);
    }

    /** Returns the table as comma-separated text in UTF-8. */
    public byte[] csv() {
        return resource(name + ".csv");
    }

    static byte[] resource(String name) {
        try (InputStream in = BundledDataset.class.getClassLoader().getResourceAsStream("occam-data/" + name)) {
            if (in == null) {
                throw new InvalidInputException(
                        "The bundled data sets are not on the class path. Add the dependency occam:occam-data.");
            }
            return in.readAllBytes();
        } catch (IOException e) {
            throw new UncheckedIOException(e);
        }
    }
}
