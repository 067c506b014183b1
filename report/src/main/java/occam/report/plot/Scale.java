package occam.report.plot;

/** Maps an axis's positions {@code from} … {@code to} onto the pixels {@code start} … {@code end}. */
record Scale(Axis axis, double from, double to, double start, double end) {
    Scale onto(double startPixel, double endPixel) {
        return new Scale(axis, from, to, startPixel, endPixel);
    }

    /** Returns a value's pixel. One beyond the axis, even an infinite one, lies at its end; NaN stays NaN. */
    double pixel(double value) {
        double share = (axis.position(value) - from) / (to - from);
        return start + (end - start) * Math.max(0, Math.min(1, share));
    }
}
