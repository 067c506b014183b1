package occam.datasets.xlsx;

import com.fasterxml.aalto.stax.InputFactoryImpl;
import java.io.IOException;
import java.io.InputStream;
import java.util.regex.Matcher;
import java.util.regex.Pattern;
import javax.xml.stream.XMLInputFactory;
import javax.xml.stream.XMLStreamException;
import javax.xml.stream.XMLStreamReader;
import occam.datasets.source.Limits;

/** Walks down a part of a workbook. Names are local, since the ordinary and Strict formats differ in namespaces. */
final class Xml implements AutoCloseable {
    private static final Pattern ESCAPE = Pattern.compile("_x(\\p{XDigit}{4})_");

    /** A choice needs a vendor's extension, so its fallback stands in the place of both (ECMA-376, part 3). */
    private static final String COMPATIBILITY = "http://schemas.openxmlformats.org/markup-compatibility/2006";

    private final InputStream in;
    private final XMLStreamReader reader;
    private int openChoices;

    /** The depth of the element just reached, by which {@link #next} knows its end. */
    int depth;

    Xml(InputStream in) throws XMLStreamException {
        XMLInputFactory factory = new InputFactoryImpl();
        factory.setProperty(XMLInputFactory.SUPPORT_DTD, false);
        this.in = in;
        this.reader = factory.createXMLStreamReader(in);
    }

    /** Moves to the next element inside the one at that depth, or returns false at its end. The whole part is 0. */
    boolean next(int within) throws XMLStreamException {
        while (depth >= within && reader.hasNext()) {
            int event = reader.next();
            boolean starts = event == XMLStreamReader.START_ELEMENT;
            if (!starts && event != XMLStreamReader.END_ELEMENT) {
                continue;
            }
            if (COMPATIBILITY.equals(reader.getNamespaceURI())) {
                openChoices += !is("Choice") ? 0 : starts ? 1 : -1;
            } else if (openChoices == 0) {
                depth += starts ? 1 : -1;
                if (starts) {
                    return true;
                }
            }
        }
        return false;
    }

    boolean is(String name) {
        return reader.getLocalName().equals(name);
    }

    /** Returns an attribute's value, or "". */
    String attribute(String name) {
        for (int i = 0; i < reader.getAttributeCount(); i++) {
            if (reader.getAttributeLocalName(i).equals(name)) {
                return reader.getAttributeValue(i);
            }
        }
        return "";
    }

    /** Reads to the end of an element that holds only text. */
    String text() throws XMLStreamException {
        depth--;
        return unescaped(reader.getElementText());
    }

    /** Reads to the end of a string, joining its runs and leaving out the guides to their pronunciation. */
    String richText() throws XMLStreamException {
        StringBuilder text = new StringBuilder();
        boolean phonetic = false;
        for (int string = depth; text.length() <= Limits.CELL_BYTES && next(string); ) {
            phonetic = depth == string + 1 ? is("rPh") : phonetic;
            if (is("t") && !phonetic) {
                text.append(text());
            }
        }
        return text.toString();
    }

    /** Characters that XML cannot hold are stored as in {@code _x000D_}. */
    static String unescaped(String text) {
        return text.contains("_x")
                ? ESCAPE.matcher(text)
                        .replaceAll(code ->
                                Matcher.quoteReplacement(Character.toString(Integer.parseInt(code.group(1), 16))))
                : text;
    }

    @Override
    public void close() throws IOException {
        in.close();
    }
}
