package occam.datasets.csv;

import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import java.util.Set;
import java.util.stream.IntStream;
import java.util.stream.Stream;
import occam.core.cells.Numeral;
import occam.datasets.cells.Decimals;

/** Finds a row of totals at the end of a table, which as data would outweigh all the other rows. */
final class TotalsRow {
    static final int NONE = -1;

    private static final Set<String> WORDS =
            Set.of("total", "totals", "grand total", "sum", "summe", "gesamt", "totale", "totaal", "итого", "合计", "合計");

    /** Totals may be followed by a row of averages or a note. */
    private static final int FOOTER_ROWS = 3;

    /** Below fewer rows a sum may be chance. */
    private static final int FEWEST_SUMMED = 5;

    /** So many columns are enough to judge by. */
    private static final int MOST_CELLS = 50;

    private TotalsRow() {}

    /** Returns the row of totals in a table's last block, or {@link #NONE}. */
    static int find(ChunkRows block) {
        int row = block.size() - 1;
        for (int looked = 0; looked < FOOTER_ROWS && row >= 0 && block.firstRow + row >= 2; row--) {
            int cell = firstFilled(block, row);
            if (cell >= 0) {
                looked++;
                if (isLabelled(block, row, cell) || holdsSums(block, row)) {
                    return row;
                }
            }
        }
        return NONE;
    }

    private static int firstFilled(ChunkRows block, int row) {
        return IntStream.range(0, block.width(row))
                .filter(cell -> !block.word(row, cell).isEmpty())
                .findFirst()
                .orElse(-1);
    }

    /** A "Total" that also stands in earlier rows is one of the column's levels. */
    private static boolean isLabelled(ChunkRows block, int row, int cell) {
        String word = block.word(row, cell);
        return WORDS.contains(word.toLowerCase(Locale.ROOT).replace(":", ""))
                && IntStream.range(0, row)
                        .noneMatch(above -> block.word(above, cell).equals(word));
    }

    /** Returns whether a row has a sum that dwarfs its terms, and at least half of its numbers are sums. */
    private static boolean holdsSums(ChunkRows block, int row) {
        List<PossibleSum> numbers = new ArrayList<>();
        for (int cell = 0; cell < Math.min(block.width(row), MOST_CELLS); cell++) {
            Numeral number = Decimals.numeral(block.word(row, cell));
            if (number != null) {
                numbers.add(new PossibleSum(block, row, cell, number));
            }
        }
        for (PossibleSum number : numbers) {
            if (number.dwarfsThoseAbove() && number.isSum()) {
                return 2 * numbers.stream().filter(PossibleSum::isSum).count() >= numbers.size();
            }
        }
        return false;
    }

    /** A number that may be its column's sum. In a long table only the last block's terms are at hand. */
    private record PossibleSum(ChunkRows block, int row, int cell, Numeral total) {
        /** Cells are rounded after their sum is taken. */
        private static final double ROUNDING = 1e-3;

        boolean dwarfsThoseAbove() {
            double limit = Math.abs(total.value()) / (block.firstRow == 0 ? 2 : 50);
            return terms().noneMatch(term -> Math.abs(term.value()) >= limit);
        }

        private Stream<Numeral> terms() {
            return IntStream.range(0, row)
                    .mapToObj(above -> block.word(above, cell))
                    .flatMap(word -> Stream.ofNullable(Decimals.numeral(word)));
        }

        /** Either decimal mark will do, as the table's is not yet known. */
        boolean isSum() {
            double scale = (block.firstRow + row) / Math.max(1.0, row);
            List<Numeral> terms = terms().toList();
            double withPoint =
                    scale * terms.stream().mapToDouble(Numeral::withPoint).sum();
            double withComma =
                    scale * terms.stream().mapToDouble(Numeral::withComma).sum();
            return terms.size() * scale >= FEWEST_SUMMED
                    && (isNearOne(total.withPoint() / withPoint) || isNearOne(total.withComma() / withComma));
        }

        private boolean isNearOne(double ratio) {
            return block.firstRow == 0 ? Math.abs(ratio - 1) < ROUNDING : ratio > 0.5 && ratio < 2;
        }
    }
}
