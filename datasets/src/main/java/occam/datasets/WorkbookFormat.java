package occam.datasets;

import java.io.IOException;
import occam.core.Execution;
import occam.core.table.Table;
import occam.datasets.source.Source;
import occam.datasets.source.Text;
import occam.datasets.xlsx.Workbook;

/** An .xlsx workbook, whose sheet becomes delimited text so that one set of rules reads both. */
final class WorkbookFormat implements FileFormat {
    @Override
    public boolean recognises(Source source) throws IOException {
        return source.startsWith("504b0304"); // any zip archive
    }

    @Override
    public Table read(Source source, ReadOptions options, Execution execution) throws IOException {
        Text sheet = Workbook.read(source, options.sheet(), options.decimal() == DecimalMark.COMMA);
        return TextFormat.open(sheet, options, execution);
    }
}
