package occam.datasets;

import static org.assertj.core.api.Assertions.assertThat;
import static org.assertj.core.api.Assertions.assertThatThrownBy;

import java.util.ArrayList;
import java.util.List;
import occam.core.Execution;
import occam.core.table.Cells;
import occam.core.table.Table;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

class DatasetsTest {
    @ParameterizedTest
    @CsvSource({
        "diabetes,442,11",
        "fls,72,42",
        "guns,1173,11",
        "lakehuron,98,2",
        "longley,16,7",
        "mcycle,133,2",
        "nile,100,2",
        "nodata,88,2",
        "tone,150,2",
        "uscrime,47,16",
        "whiteside,56,3"
    })
    void eachHasItsPublishedSizeAndItsTarget(String name, int rows, int columns) {
        Table table = Datasets.load(name);
        List<Cells> batches = new ArrayList<>();
        table.scan(table.columns(), Execution.SERIAL, cells -> cells, batches::add);

        assertThat(table.names()).hasSize(columns).contains(Datasets.target(name));
        assertThat(table.warnings()).isEmpty();
        assertThat(batches.stream().mapToInt(Cells::size).sum()).isEqualTo(rows);
        assertThat(batches).allSatisfy(cells -> assertThat(cells.faults()).isEmpty());
    }

    @Test
    void aTypoGetsTheNearestName() {
        assertThatThrownBy(() -> Datasets.load("uscrim")).hasMessageContaining("Did you mean \"uscrime\"");
    }
}
