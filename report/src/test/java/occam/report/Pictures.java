package occam.report;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.StringReader;
import java.util.List;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import javax.xml.parsers.DocumentBuilderFactory;
import occam.report.plot.Figure;
import org.w3c.dom.Document;
import org.w3c.dom.Element;
import org.w3c.dom.NodeList;
import org.xml.sax.InputSource;

/** Reads figures back as XML. */
public final class Pictures {
    public static final List<String> AWKWARD_NAMES = List.of(
            "<script>alert(1)</script>",
            "a_b & 5%",
            "=1+1",
            "Среднедушевой доход",
            "体重",
            "very long name ".repeat(20) + "end");

    public static final String BLUE = "#0072b2";
    public static final String ORANGE = "#eda93b";
    public static final String VERMILION = "#d55e00";

    private Pictures() {}

    /** Returns the figure's elements of one kind, after checking that it is well formed and holds only drawing. */
    public static List<Element> elements(Figure figure, String tag) {
        String svg = figure.toSvg();
        assertThat(svg).doesNotContain("NaN", "Infinity");
        Document document = parse(svg);
        assertThat(list(document.getElementsByTagName("*")))
                .extracting(Element::getTagName)
                .isSubsetOf("svg", "title", "rect", "path", "text");
        return list(document.getElementsByTagName(tag));
    }

    /** Returns the labels as they are shown. */
    public static List<String> labels(Figure figure) {
        return elements(figure, "text").stream()
                .map(text -> text.getFirstChild().getNodeValue())
                .toList();
    }

    /** Returns where the first label with this text stands, across. */
    public static double x(Figure figure, String label) {
        return Double.parseDouble(element(figure, label).getAttribute("x"));
    }

    /** Returns the height of the middle of the last label with this text, which lies on the upright axis. */
    public static double y(Figure figure, String label) {
        Element text = elements(figure, "text").get(labels(figure).lastIndexOf(label));
        return Double.parseDouble(text.getAttribute("y")) - 0.35 * Double.parseDouble(text.getAttribute("font-size"));
    }

    /** Returns the shapes with this fill or stroke, the legend's first, each as the numbers of its path. */
    public static List<double[]> shapes(Figure figure, String attribute, String colour) {
        return elements(figure, "path").stream()
                .filter(path -> path.getAttribute(attribute).equals(colour))
                .flatMap(path -> Stream.of(path.getAttribute("d").substring(1).split("M")))
                .map(shape -> Stream.of(shape.split("[a-zA-Z ]+"))
                        .mapToDouble(Double::parseDouble)
                        .toArray())
                .toList();
    }

    /** Returns the width of the boxes of one colour that cross a height, between two pixels across. */
    public static double covered(Figure figure, String colour, double y, double from, double to) {
        return shapes(figure, "fill", colour).stream()
                .filter(box -> box[1] < y && y < box[3] && box[0] > from - 1 && box[2] < to + 1)
                .mapToDouble(box -> box[2] - box[0])
                .sum();
    }

    /** Returns the page's figure with this title. */
    public static Figure figure(Page page, String title) {
        return page.figures().stream()
                .filter(figure -> figure.title().equals(title))
                .findFirst()
                .orElseThrow(() -> new AssertionError("There is no figure " + title));
    }

    /** Returns one of a figure's plots as a figure of its own. */
    public static Figure panel(Figure figure, int index) {
        return Figure.of("", "", figure.plots().get(index));
    }

    /** Returns the titles of a page's figures, after checking that each can be drawn and no name became markup. */
    public static List<String> drawn(Page page) {
        page.figures().forEach(figure -> assertThat(labels(figure)).isNotEmpty());
        assertThat(page.toHtml().replaceAll("base64,[^\"]*", "")).doesNotContain("<script", "NaN", "Infinity");
        return page.figures().stream().map(Figure::title).toList();
    }

    private static Element element(Figure figure, String label) {
        assertThat(labels(figure)).contains(label);
        return elements(figure, "text").get(labels(figure).indexOf(label));
    }

    private static List<Element> list(NodeList nodes) {
        return IntStream.range(0, nodes.getLength())
                .mapToObj(i -> (Element) nodes.item(i))
                .toList();
    }

    private static Document parse(String svg) {
        try {
            return DocumentBuilderFactory.newInstance()
                    .newDocumentBuilder()
                    .parse(new InputSource(new StringReader(svg)));
        } catch (Exception e) {
            throw new AssertionError("The figure is not well-formed XML.", e);
        }
    }
}
