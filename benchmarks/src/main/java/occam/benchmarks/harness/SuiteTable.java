package occam.benchmarks.harness;

import java.util.ArrayList;
import java.util.LinkedHashSet;
import java.util.List;
import java.util.Optional;
import java.util.Set;

/** A suite's table. Rows are echoed to standard error as they come, since a suite takes minutes. */
public class SuiteTable {
    private final List<String> rows = new ArrayList<>();
    private final Set<String> versions = new LinkedHashSet<>();
    private final Set<String> remarks = new LinkedHashSet<>();

    SuiteTable() {}

    /** Reports two times. The target is for the speed-up, the peer's time over Occam's. */
    public void speedUp(String measurement, double seconds, String peer, double peerSeconds, Goal target) {
        double ratio = peerSeconds / seconds;
        String shown = Quantity.of(ratio) + "× the speed";
        add(measurement, Quantity.seconds(seconds), peer + ": " + Quantity.seconds(peerSeconds), shown, target, ratio);
    }

    /** Reports two figures. The target is for Occam's over the peer's, which may be Occam under other settings. */
    public void ratio(String measurement, Quantity occam, String peer, Quantity theirs, Goal target) {
        double ratio = occam.value() / theirs.value();
        add(measurement, occam, peer + ": " + theirs, Quantity.of(ratio) + "×", target, ratio);
    }

    /** Reports a time, against the one that a peer printed if there is a peer. */
    public void speedUp(String measurement, double seconds, String peer, Optional<Run> theirs, Goal target) {
        theirs.ifPresentOrElse(
                run -> speedUp(measurement, seconds, peer, run.work(), target),
                () -> figure(measurement, Quantity.seconds(seconds), Goal.NONE));
    }

    /** Reports two pure numbers. The target is for Occam's over the other. */
    public void ratio(String measurement, double occam, String other, double theirs, Goal target) {
        ratio(measurement, Quantity.of(occam), other, Quantity.of(theirs), target);
    }

    /** Reports two amounts of memory. The target is for Occam's over the other. */
    public void memory(String measurement, double megabytes, String other, double otherMegabytes, Goal target) {
        ratio(measurement, Quantity.megabytes(megabytes), other, Quantity.megabytes(otherMegabytes), target);
    }

    /** Reports two times. The target is for Occam's over the other. */
    public void times(String measurement, double seconds, String other, double otherSeconds, Goal target) {
        ratio(measurement, Quantity.seconds(seconds), other, Quantity.seconds(otherSeconds), target);
    }

    /** Reports two pure numbers. The target is for Occam's minus the peer's. */
    public void difference(String measurement, double occam, String peer, double theirs, Goal target) {
        double gap = occam - theirs;
        add(
                measurement,
                Quantity.of(occam),
                peer + ": " + Quantity.of(theirs),
                "differs by " + Quantity.of(gap),
                target,
                gap);
    }

    /** Reports a figure that has no peer. The target is for the figure itself. */
    public void figure(String measurement, Quantity occam, Goal target) {
        add(measurement, occam, "", "", target, occam.value());
    }

    /** Reports a pure number that has no peer. */
    public void figure(String measurement, double occam, Goal target) {
        figure(measurement, Quantity.of(occam), target);
    }

    /** Reports the geometric mean of some ratios, if there are any. */
    public void geometricMean(String measurement, List<Double> ratios, Goal target) {
        ratios.stream().mapToDouble(Math::log).average().ifPresent(log -> figure(measurement, Math.exp(log), target));
    }

    /** Adds a library and its version, such as "BAS 2.0.2", to the line about the machine. */
    public void version(String library) {
        versions.add(library);
    }

    /** Adds a sentence under the table. */
    public void remark(String sentence) {
        remarks.add(sentence);
    }

    private void add(String measurement, Quantity occam, String peer, String ratio, Goal target, double judged) {
        String row = "| "
                + String.join(" | ", measurement, occam.toString(), peer, ratio, target.label(), target.verdict(judged))
                + " |";
        System.err.println(row);
        rows.add(row);
    }

    String markdown(String suite) {
        StringBuilder text = new StringBuilder("## " + suite + "\n\n")
                .append("| Measurement | Occam | Peer | Ratio | Target | Met |\n")
                .append("| --- | --- | --- | --- | --- | --- |\n");
        rows.forEach(row -> text.append(row).append('\n'));
        remarks.forEach(remark -> text.append('\n').append(remark).append('\n'));
        text.append('\n').append(Machine.describe());
        versions.forEach(version -> text.append(", ").append(version));
        return text.append(".\n").toString();
    }
}
