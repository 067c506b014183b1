package occam.report.plot;

import occam.report.Escape;
import occam.report.Terminal;

/** Text in a figure. Fonts differ between readers, so its width is a generous estimate. */
record Label(String whole, String shown, int size, boolean bold) {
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
        } else if ("mwMW@%<>=+−×жмфшщыюЖМФШЩЫЮ".indexOf(letter) >= 0) {
            ems = 0.9;
        } else {
            ems = Character.isUpperCase(letter) ? 0.72 : 0.61 * Terminal.width(Character.toString(letter));
        }
        return ems * size * (bold ? 1.12 : 1);
    }
}
