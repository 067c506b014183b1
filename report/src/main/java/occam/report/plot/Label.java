package occam.report.plot;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Map;
import java.util.stream.Collectors;
import occam.report.format.Escape;
import occam.report.format.Terminal;

/** Text in a figure. Fonts differ between readers, so its width is a generous estimate. */
record Label(String whole, String shown, int size, boolean bold) {
    /** How many letters are kept before the place where two names part. */
    private static final int CONTEXT = 6;

    static Label small(String text) {
        return of(text, 11, false);
    }

    static Label normal(String text) {
        return of(text, 12, false);
    }

    static Label heading(String text) {
        return of(text, 12, true);
    }

    private static Label of(String text, int size, boolean bold) {
        String line = Escape.terminal(text);
        return new Label(line, line, size, bold);
    }

    double width() {
        return shown.codePoints().mapToDouble(this::width).sum();
    }

    /** Breaks the text into lines: between words, or inside one of more than 16 letters. */
    List<Label> wrapped(double room) {
        List<String> lines = new ArrayList<>();
        shown.replaceAll("\\S{1,16} *", "$0\n").lines().forEach(word -> {
            int last = lines.size() - 1;
            boolean fits = last >= 0 && of(lines.get(last) + word, size, bold).width() <= room;
            lines.add((fits ? lines.remove(last) : "") + word);
        });
        return lines.stream().map(line -> of(line.strip(), size, bold)).toList();
    }

    /** Shortens labels that stand together. Those that would then read alike lose what they have in common instead. */
    static List<Label> allWithin(List<Label> labels, double room) {
        List<Label> cut = labels.stream().map(label -> label.within(room)).toList();
        Map<String, List<Label>> alike = cut.stream().distinct().collect(Collectors.groupingBy(Label::shown));
        return cut.stream()
                .map(label -> label.apartFrom(alike.getOrDefault(label.shown, List.of()), room))
                .toList();
    }

    private Label apartFrom(List<Label> alike, double room) {
        int[] letters = whole.codePoints().toArray();
        int start = alike.stream()
                .mapToInt(other ->
                        Arrays.mismatch(letters, other.whole.codePoints().toArray()))
                .max()
                .orElse(-1);
        if (start < 0) {
            return this;
        }
        int earliest = Math.max(0, start - CONTEXT);
        while (start > earliest && Character.isLetterOrDigit(letters[start - 1])) {
            start--;
        }
        Label opening = start <= 2 * CONTEXT ? part(letters, 0, start, "") : part(letters, 0, CONTEXT, "…");
        int end = letters.length;
        while (end > start && opening.width() + part(letters, start, end, "…").width() > room) {
            end = Math.min(end - 1, start + (int) room);
        }
        return new Label(
                whole, opening.shown + part(letters, start, end, end < letters.length ? "…" : "").shown, size, bold);
    }

    private Label part(int[] letters, int from, int to, String ending) {
        return new Label(whole, new String(letters, from, to - from) + ending, size, bold);
    }

    /** Cuts text from the middle, since similar names tend to differ at one end. */
    Label within(double room) {
        if (width() <= room) {
            return this;
        }
        int[] letters = whole.codePoints().toArray();
        int head = 0;
        int tail = 0;
        double left = room - size;
        while (head + tail < letters.length) {
            boolean fromHead = 2 * head <= 3 * tail;
            left -= width(letters[fromHead ? head : letters.length - 1 - tail]);
            if (left < 0) {
                break;
            }
            head += fromHead ? 1 : 0;
            tail += fromHead ? 0 : 1;
        }
        String cut = new String(letters, 0, head) + "…" + new String(letters, letters.length - tail, tail);
        return new Label(whole, cut, size, bold);
    }

    private double width(int letter) {
        double ems;
        if ("iljtfrI.,:;'|!()[] -".indexOf(letter) >= 0) {
            ems = 0.35;
        } else if ("W@%…—ЖШЩЮ".indexOf(letter) >= 0) {
            ems = 1.02;
        } else if ("mwM<>=+−×жмфшщыюМФЫ".indexOf(letter) >= 0) {
            ems = 0.9;
        } else {
            ems = Character.isUpperCase(letter) ? 0.72 : 0.61 * Terminal.width(Character.toString(letter));
        }
        return ems * size * (bold ? 1.12 : 1);
    }
}
