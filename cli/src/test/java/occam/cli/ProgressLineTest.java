package occam.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.PrintWriter;
import java.io.StringWriter;
import org.junit.jupiter.api.Test;

class ProgressLineTest {
    private final StringWriter err = new StringWriter();
    private long nanos;

    @Test
    void aLogGetsALineNowAndThenWithTheTimeLeft() {
        try (ProgressLine line = open(false)) {
            for (int second = 0; second < 20; second++) {
                at(second, line, "Reading", second / 64.0);
            }
        }

        assertThat(err.toString().lines()).containsExactly("Reading: 3%", "Reading: 18%, about 52 s left");
    }

    @Test
    void aTerminalIsRedrawnInPlaceAndWiped() {
        try (ProgressLine line = open(true)) {
            at(0, line, "Searching", 0);
            at(100, line, "Searching", 0.25);
        }

        String shown = "Searching: 25%, about 5 min left";
        assertThat(err).hasToString("\r" + shown + "\r" + " ".repeat(shown.length()) + "\r");
    }

    @Test
    void aBriefTaskLateInARunShowsNothing() {
        try (ProgressLine line = open(true)) {
            at(30, line, "Searching", 0);
            at(30.01, line, "Searching", 0.001);
        }

        assertThat(err).hasToString("");
    }

    @Test
    void aTaskThatCannotTellHowFarItHasComeShowsItsTime() {
        try (ProgressLine line = open(false)) {
            at(1, line, "Choosing the noise", 0);
            for (nanos = 1_000_000_000; nanos < 15e9; nanos += 250_000_000) {
                line.tick();
            }
        }

        assertThat(err.toString().lines())
                .containsExactly("Choosing the noise: 2 s so far", "Choosing the noise: 13 s so far");
    }

    private ProgressLine open(boolean terminal) {
        return new ProgressLine(new PrintWriter(err), terminal, () -> nanos);
    }

    private void at(double seconds, ProgressLine line, String task, double fraction) {
        nanos = (long) (seconds * 1e9);
        line.update(task, fraction);
    }
}
