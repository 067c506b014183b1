package occam.cli;

import static com.tngtech.archunit.lang.syntax.ArchRuleDefinition.noClasses;
import static com.tngtech.archunit.library.dependencies.SlicesRuleDefinition.slices;
import static org.assertj.core.api.Assertions.assertThat;

import com.tngtech.archunit.core.domain.JavaClass;
import com.tngtech.archunit.core.domain.JavaClasses;
import com.tngtech.archunit.core.importer.ClassFileImporter;
import com.tngtech.archunit.core.importer.ImportOption;
import java.util.List;
import java.util.stream.Stream;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.params.ParameterizedTest;
import org.junit.jupiter.params.provider.CsvSource;

/** Holds each module to the modules below it, and the mathematics free of input and output. */
class ArchitectureTest {
    static final List<String> MODULES = List.of(
            "core",
            "vector",
            "selection",
            "multilevel",
            "data",
            "datasets",
            "parquet",
            "pipeline",
            "report",
            "experiments",
            "linker",
            "cli");

    private static final String[] MATHEMATICS = {"occam.core..", "occam.selection..", "occam.multilevel.."};
    private static final JavaClasses CLASSES = new ClassFileImporter()
            .withImportOption(ImportOption.Predefined.DO_NOT_INCLUDE_TESTS)
            .importPackages("occam");

    @ParameterizedTest(name = "{0} uses only {1}")
    @CsvSource({
        "core, core",
        "vector, core",
        "selection, core",
        "multilevel, core selection",
        "datasets, core",
        "parquet, core datasets",
        "cli, core selection multilevel pipeline datasets report experiments",
        "pipeline, core selection multilevel",
        "report, core selection multilevel pipeline",
        "experiments, core selection multilevel pipeline datasets report"
    })
    void modulesDependOneWay(String module, String allowed) {
        String[] forbidden = MODULES.stream()
                .filter(other ->
                        !other.equals(module) && Stream.of(allowed.split(" ")).noneMatch(other::equals))
                .map(other -> "occam." + other + "..")
                .toArray(String[]::new);
        noClasses()
                .that()
                .resideInAPackage("occam." + module + "..")
                .should()
                .dependOnClassesThat()
                .resideInAnyPackage(forbidden)
                .allowEmptyShould(true)
                .check(CLASSES);
    }

    @Test
    void theMathematicsDoesNoInputOrOutput() {
        noClasses()
                .that()
                .resideInAnyPackage(MATHEMATICS)
                .should()
                .dependOnClassesThat()
                .haveNameMatching("java\\.(io\\.(?!Serial)|nio\\.(file|channels)\\.|net\\.).*|com\\.fasterxml\\..*")
                .check(CLASSES);
    }

    @Test
    void onlyTheCommandLinePrintsOrExits() {
        noClasses()
                .that()
                .resideOutsideOfPackage("occam.cli..")
                .should()
                .accessField(System.class, "out")
                .orShould()
                .accessField(System.class, "err")
                .orShould()
                .callMethod(System.class, "exit", int.class)
                .orShould()
                .dependOnClassesThat()
                .resideInAPackage("picocli..")
                .check(CLASSES);
    }

    @Test
    void noPackagesDependOnEachOther() {
        slices().matching("occam.(**)").should().beFreeOfCycles().check(CLASSES);
    }

    @Test
    void noTwoClassesHaveOneName() {
        assertThat(CLASSES.stream()
                        .filter(type ->
                                type.isTopLevelClass() && !type.getName().endsWith("-info"))
                        .map(JavaClass::getSimpleName))
                .doesNotHaveDuplicates();
    }
}
