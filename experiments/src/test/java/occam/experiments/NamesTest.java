package occam.experiments;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import javax.xml.parsers.DocumentBuilderFactory;
import javax.xml.parsers.ParserConfigurationException;
import occam.core.Execution;
import occam.core.table.MemoryTable;
import occam.datasets.synthetic.Generator;
import occam.datasets.synthetic.Sample;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;
import org.xml.sax.SAXException;

class NamesTest {
    private static final List<String> NAMES = List.of("<script>", "a_b & 5%", "=1+1", "Доход", "../up|\"x\"");

    @Test
    void namesOfFeaturesMethodsAndDataStayTextInEveryFile(@TempDir Path out)
            throws IOException, ParserConfigurationException, SAXException {
        Sample sample = Generator.of(Generator.Kind.SPARSE, 60, NAMES.size()).generate(1);
        MemoryTable.Builder table =
                MemoryTable.builder().numbers("y", sample.data().target());
        NAMES.forEach(name -> table.numbers(name, sample.data().column(NAMES.indexOf(name))));
        Experiment experiment = Experiment.titled("<script>")
                .withSplits(Splits.DEFAULTS.withFolds(2))
                .withFindings(Finding.values());
        for (String name : NAMES) {
            experiment = experiment
                    .withData(Data.of(name, table.build(), "y"))
                    .withMethod(name, Methods.DEFAULTS.named(name.equals("=1+1") ? "select" : "stepwise"));
        }

        experiment.run(out, Execution.SERIAL);

        Map<String, String> files = Fixtures.repeatableFiles(out);
        assertThat(files.get("selected.csv")).contains("'=1+1,1,'=1+1,1,1,'=1+1\n", ",Доход\n", "\"../up|\"\"x\"\"\"");
        assertThat(files.get("tables/rmse.tex")).contains("a\\_b \\& 5\\%");
        assertThat(files.get("tables/rmse.md")).contains("\\<script\\>", "../up\\|");
        assertThat(files.get("report.html"))
                .contains("&lt;script&gt;", "a_b &amp; 5%", "Доход")
                .doesNotContain("<script");
        for (Map.Entry<String, String> file : files.entrySet()) {
            assertThat(file.getKey()).matches("(tables/|figures/)?[a-z0-9-]+\\.[a-z]+");
            if (file.getKey().endsWith(".csv")) {
                assertThat(file.getValue()).doesNotContainPattern("(?m)(^|,)\"?=");
            } else if (file.getKey().endsWith(".tex")) {
                assertThat(file.getValue()).doesNotContain("a_b", "5%");
            } else if (file.getKey().endsWith(".svg")) {
                var svg = DocumentBuilderFactory.newInstance()
                        .newDocumentBuilder()
                        .parse(out.resolve(file.getKey()).toFile());
                assertThat(svg.getElementsByTagName("script").getLength()).isZero();
            }
        }
    }
}
