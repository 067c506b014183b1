package occam.datasets.xlsx;

import java.io.IOException;
import java.util.ArrayDeque;
import java.util.ArrayList;
import java.util.Deque;
import java.util.HashSet;
import java.util.List;
import java.util.Map;
import java.util.Set;
import java.util.TreeMap;
import java.util.zip.CRC32;
import java.util.zip.CheckedInputStream;
import java.util.zip.ZipEntry;
import java.util.zip.ZipFile;
import javax.xml.stream.XMLStreamException;
import occam.core.InvalidInputException;
import occam.datasets.source.Limits;

/** The XML parts in a workbook's zip archive. Each is held to the limits and its checksum before it is parsed. */
final class Parts {
    /** XML may spell one character in six. */
    private static final long LONGEST_TEXT = 6L * Limits.CELL_BYTES;

    /** Only sheets are streamed. The other parts are held whole, at a few times their size. */
    private static final int HEAP_PER_HELD_BYTE = 4;

    /** What one part says of another, whose type is a URI that ends in its kind. */
    record Link(String id, String type, String part) {}

    private final String name;
    private final ZipFile zip;
    final long packed;
    private final Map<String, ZipEntry> entries = new TreeMap<>(String.CASE_INSENSITIVE_ORDER);
    private final Set<String> checked = new HashSet<>();
    private long unpacked;
    private long held;

    Parts(String name, ZipFile zip, long packed) {
        this.name = name;
        this.zip = zip;
        this.packed = packed;
        zip.stream().forEach(entry -> entries.put(resolve("", entry.getName()), entry));
    }

    /** Returns the links from a part, or from the archive itself if that is "", to parts that exist. */
    List<Link> links(String part) throws IOException, XMLStreamException {
        String folder = part.substring(0, part.lastIndexOf('/') + 1);
        String list = folder + "_rels/" + part.substring(folder.length()) + ".rels";
        List<Link> links = new ArrayList<>();
        if (entries.containsKey(list)) {
            try (Xml xml = open(list, true)) {
                while (xml.next(0)) {
                    String target = resolve(folder, xml.attribute("Target"));
                    if (xml.is("Relationship") && entries.containsKey(target)) {
                        links.add(new Link(xml.attribute("Id"), xml.attribute("Type"), target));
                    }
                }
            }
        }
        return links;
    }

    /** Opens a part, whose content the caller may or may not keep in memory. */
    Xml open(String part, boolean kept) throws IOException, XMLStreamException {
        ZipEntry entry = entries.get(part);
        if (entry == null) {
            throw new IOException("a sheet is missing");
        }
        if (checked.add(entry.getName())) {
            check(entry, kept);
        }
        return new Xml(zip.getInputStream(entry));
    }

    private static String resolve(String folder, String target) {
        Deque<String> path = new ArrayDeque<>();
        for (String step : (target.startsWith("/") ? target : folder + target).split("[/\\\\]", -1)) {
            if (step.equals("..")) {
                path.pollLast();
            } else if (!step.isEmpty() && !step.equals(".")) {
                path.add(step);
            }
        }
        return String.join("/", path);
    }

    private void check(ZipEntry entry, boolean kept) throws IOException {
        byte[] buffer = new byte[1 << 16];
        long sinceTag = 0;
        try (CheckedInputStream in = new CheckedInputStream(zip.getInputStream(entry), new CRC32())) {
            for (int count = in.read(buffer); count >= 0; count = in.read(buffer)) {
                unpacked += count;
                held += kept ? count : 0;
                int lastTag = count - 1;
                while (lastTag >= 0 && buffer[lastTag] != '<') {
                    lastTag--;
                }
                sinceTag = lastTag < 0 ? sinceTag + count : count - lastTag;
                requireLimits(sinceTag);
            }
            if (in.getChecksum().getValue() != entry.getCrc()) {
                throw new IOException("a checksum is wrong");
            }
        }
    }

    private void requireLimits(long sinceTag) {
        if (sinceTag > LONGEST_TEXT) {
            throw new InvalidInputException(
                    "%s has a cell longer than the limit of %d MB. Shorten it.",
                    name, Limits.CELL_BYTES / Limits.MEGABYTE);
        }
        Limits.requireUnpacked(name, packed, unpacked);
        if (held > Runtime.getRuntime().maxMemory() / HEAP_PER_HELD_BYTE) {
            throw new InvalidInputException(
                    "The text in %s unpacks to over %d MB, a quarter of Java's memory, which is the limit. Save the"
                            + " sheet as CSV, or allow more memory, as with JAVA_OPTS=-Xmx4g.",
                    name, held / Limits.MEGABYTE);
        }
    }
}
