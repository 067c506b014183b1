package occam.report;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.StringReader;
import java.util.List;
import java.util.stream.IntStream;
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
