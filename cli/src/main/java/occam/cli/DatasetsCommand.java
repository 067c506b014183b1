package occam.cli;

import java.io.PrintWriter;
import java.nio.charset.StandardCharsets;
import java.util.ArrayList;
import java.util.List;
import occam.core.Execution;
import occam.core.option.Option;
import occam.core.option.Topic;
import occam.core.table.Cells;
import occam.core.table.Table;
import occam.datasets.BundledDataset;
import occam.datasets.Datasets;
import occam.pipeline.format.JsonOut;
import occam.report.ResultTable;

/** Lists the bundled data sets, or prints one. */
final class DatasetsCommand extends Subcommand {
    private static final Option<Boolean> JSON =
            Option.flag(Topic.COMMON, "json").meaning("Print the sizes, columns and credits as one JSON object");

    DatasetsCommand() {
        super("List the bundled data sets, or print one as CSV.");
        parameter("NAME", "0..1", "The data set to print.");
        options.add(JSON);
    }

    @Override
    int run(Invocation call) {
        PrintWriter out = call.out();
        String name = call.parameter(0);
        List<BundledDataset> chosen = name.isEmpty() ? Datasets.all() : List.of(Datasets.named(name));
        if (call.get(JSON)) {
            new JsonOut()
                    .put("datasets", chosen.stream().map(DatasetsCommand::json).toList())
                    .print(out);
        } else if (!name.isEmpty()) {
            out.print(new String(chosen.get(0).csv(), StandardCharsets.UTF_8));
        } else {
            out.print(overview(chosen).toText() + "\n" + credits(chosen).toText());
        }
        return 0;
    }

    private static ResultTable overview(List<BundledDataset> sets) {
        return ResultTable.of("Bundled data sets", sets)
                .text("Name", BundledDataset::name)
                .count("Rows", set -> rows(set.table()))
                .count("Features", set -> set.table().columns().size() - 1L)
                .text("Target", BundledDataset::target)
                .text("About", BundledDataset::description)
                .note("A name stands for a file in any command, as in \"occam select uscrime\".")
                .build();
    }

    private static ResultTable credits(List<BundledDataset> sets) {
        return ResultTable.of("Credits", sets)
                .text("Name", BundledDataset::name)
                .text("Exported from", BundledDataset::origin)
                .text("Terms", BundledDataset::terms)
                .text("Original source", BundledDataset::source)
                .build();
    }

    private static JsonOut json(BundledDataset set) {
        Table table = set.table();
        return new JsonOut()
                .put("name", set.name())
                .put("rows", rows(table))
                .put("columns", table.names())
                .put("target", set.target())
                .put("description", set.description())
                .put("source", set.source())
                .put("origin", set.origin())
                .put("terms", set.terms());
    }

    private static long rows(Table table) {
        List<Integer> sizes = new ArrayList<>();
        table.scan(List.of(), Execution.SERIAL, Cells::size, sizes::add);
        return sizes.stream().mapToLong(Integer::longValue).sum();
    }
}
