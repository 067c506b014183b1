package occam.report.html;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.within;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.List;
import java.util.regex.Pattern;
import occam.core.fit.FitOptions;
import occam.datasets.Datasets;
import occam.pipeline.Occam;
import occam.pipeline.Problem;
import occam.pipeline.Selection;
import occam.report.plot.Figure;
import occam.selection.SelectOptions;
import org.junit.jupiter.api.Test;

/** Keeps the pictures in the manual as the code draws them. Running it with {@code -Dredraw} replaces them. */
class ManualFiguresTest {
    private static final Path FOLDER = Path.of("..", "docs", "figures");
    private static final Pattern NUMBER = Pattern.compile("\\d+(\\.\\d+)?");

    @Test
    void topModels() throws IOException {
        // With this many models kept, no sampled ones stand in for the rest, so the picture depends on no seed.
        SelectOptions options = SelectOptions.DEFAULTS.with("top", "10000");
        Selection crime = Occam.select(Problem.of(Datasets.load("uscrime"), Datasets.target("uscrime")), options);
        check(
                "top-models-by-sign.svg",
                new ModelMap(crime.average()).figure(new SelectionFigures(crime, List.of()).features));
    }

    @Test
    void evidence() throws IOException {
        Problem diabetes = Problem.of(Datasets.load("diabetes"), Datasets.target("diabetes"));
        check(
                "evidence-over-alpha-and-beta.svg",
                new EvidenceFigure(Occam.fit(diabetes, FitOptions.DEFAULTS).fit()).figure());
    }

    private static void check(String name, Figure figure) throws IOException {
        String drawn = figure.toSvg();
        if (System.getProperty("redraw") != null) {
            Files.writeString(FOLDER.resolve(name), drawn);
        }
        String saved = Files.readString(FOLDER.resolve(name)).replace("\r\n", "\n");
        String advice = name + " is out of date. Run this test with -Dredraw.";
        assertThat(NUMBER.matcher(saved).replaceAll("#"))
                .as(advice)
                .isEqualTo(NUMBER.matcher(drawn).replaceAll("#"));
        // A coordinate is written to a tenth of a pixel, and may round either way.
        assertThat(numbers(saved)).as(advice).containsExactly(numbers(drawn), within(0.11));
    }

    private static double[] numbers(String svg) {
        return NUMBER.matcher(svg)
                .results()
                .mapToDouble(number -> Double.parseDouble(number.group()))
                .toArray();
    }
}
