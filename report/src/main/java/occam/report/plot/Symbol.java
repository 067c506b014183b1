package occam.report.plot;

/** The shape of a point. */
enum Symbol {
    CIRCLE,
    TRIANGLE,
    SQUARE,
    DIAMOND,
    WEDGE;

    /** Returns a path with about the area of a circle of radius r. */
    String at(double x, double y, double r) {
        return switch (this) {
            case CIRCLE -> {
                String arc = "a" + Svg.point(r, r) + " 0 1 0 ";
                yield "M" + Svg.point(x - r, y) + arc + Svg.point(2 * r, 0) + arc + Svg.point(-2 * r, 0);
            }
            case TRIANGLE -> polygon(x, y, 3, 1.45 * r, 0);
            case SQUARE -> polygon(x, y, 4, 1.25 * r, Math.PI / 4);
            case DIAMOND -> polygon(x, y, 4, 1.3 * r, 0);
            case WEDGE -> polygon(x, y, 3, 1.45 * r, Math.PI);
        };
    }

    private static String polygon(double x, double y, int corners, double radius, double turn) {
        StringBuilder path = new StringBuilder();
        for (int i = 0; i < corners; i++) {
            double angle = turn + 2 * Math.PI * i / corners;
            path.append(i == 0 ? 'M' : 'L')
                    .append(Svg.point(x + radius * Math.sin(angle), y - radius * Math.cos(angle)));
        }
        return path.append('z').toString();
    }
}
