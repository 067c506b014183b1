package occam.cli;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.IOException;
import java.nio.file.Files;
import java.nio.file.Path;
import java.nio.file.StandardCopyOption;
import java.nio.file.attribute.FileTime;
import java.time.Instant;
import org.junit.jupiter.api.BeforeEach;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.condition.DisabledOnOs;
import org.junit.jupiter.api.condition.EnabledOnOs;
import org.junit.jupiter.api.condition.OS;
import org.junit.jupiter.api.io.TempDir;

/** Runs the launcher in a checkout of empty modules, with stand-ins for Maven and Java that say how they were called. */
@DisabledOnOs(OS.WINDOWS)
class LauncherTest {
    @TempDir
    private Path folder;

    private Path checkout;

    @BeforeEach
    void makeCheckout() throws IOException {
        checkout = Files.createDirectories(folder.resolve("a checkout"));
        for (String module : ArchitectureTest.MODULES) {
            Files.createDirectories(checkout.resolve(module).resolve("src/main"));
            Files.createFile(checkout.resolve(module).resolve("pom.xml"));
        }
        Files.createFile(checkout.resolve("pom.xml"));
        Files.copy(Path.of("../occam"), checkout.resolve("occam"), StandardCopyOption.COPY_ATTRIBUTES);
        script("mvn", "echo chatter; touch cli/target/occam.jar");
        script("java", "printf '%s\\n' \"$@\"");
    }

    @Test
    void itBuildsOnceAndAgainAfterAChangeWithNothingButResultsOnStandardOutput() throws Exception {
        Run first = launch(checkout.resolve("occam"));
        Run second = launch(checkout.resolve("occam"));
        Files.setLastModifiedTime(
                Files.createFile(checkout.resolve("core/src/main/New.java")),
                FileTime.from(Instant.now().plusSeconds(5)));
        Run third = launch(checkout.resolve("occam"));

        assertThat(first.err()).contains("Building");
        assertThat(first.lines()).doesNotContain("chatter").contains("-Xmx99m").endsWith("select", "my table*.csv");
        assertThat(second).isEqualTo(new Run(0, first.out(), ""));
        assertThat(third).isEqualTo(first);
    }

    @Test
    void aLinkFromElsewhereFindsTheCheckout() throws Exception {
        Path link = Files.createSymbolicLink(folder.resolve("bin/occam"), Path.of("../a checkout/occam"));

        assertThat(launch(link).lines()).anyMatch(word -> word.endsWith("a checkout/cli/target/launcher/occam.jar"));
    }

    @Test
    void aFailedBuildShowsItsLogAndRunsNothing() throws Exception {
        script("mvn", "echo cannot find symbol; exit 1");

        Run run = launch(checkout.resolve("occam"));

        assertThat(run.status()).isEqualTo(1);
        assertThat(run.out()).isEmpty();
        assertThat(run.err()).contains("cannot find symbol", "the build failed");
    }

    @Test
    @EnabledOnOs(OS.LINUX)
    void theCLocaleBecomesUtf8() throws Exception {
        script("java", "echo $LC_ALL");

        assertThat(launch(checkout.resolve("occam")).lines()).containsExactly("C.UTF-8");
    }

    @Test
    @EnabledOnOs(OS.LINUX)
    void withoutTheLauncherALostNameIsBlamedOnTheLocale() throws Exception {
        String java = Path.of(System.getProperty("java.home"), "bin", "java").toString();
        script(
                "direct",
                "'" + java + "' -cp '" + System.getProperty("java.class.path") + "' occam.cli.Main select größe.csv");
        Run run = launch(folder.resolve("bin/direct"));

        assertThat(run.status()).isEqualTo(2);
        assertThat(run.err()).contains("locale", "LC_ALL=C.UTF-8");
    }

    @Test
    void theLockOfAKilledBuildIsTakenOver() throws Exception {
        Process ended = new ProcessBuilder("true").start();
        ended.waitFor();
        Files.writeString(
                Files.createDirectories(checkout.resolve("cli/target/launcher")).resolve("lock"), ended.pid() + "\n");

        assertThat(launch(checkout.resolve("occam")).status()).isZero();
    }

    private void script(String name, String body) throws IOException {
        Path file = Files.createDirectories(folder.resolve("bin")).resolve(name);
        assertThat(Files.writeString(file, "#!/bin/sh\n" + body + "\n").toFile().setExecutable(true))
                .isTrue();
    }

    private Run launch(Path launcher) throws IOException, InterruptedException {
        Path out = folder.resolve("out.txt");
        Path err = folder.resolve("err.txt");
        ProcessBuilder builder = new ProcessBuilder(launcher.toString(), "select", "my table*.csv")
                .redirectOutput(out.toFile())
                .redirectError(err.toFile());
        builder.environment().put("PATH", folder.resolve("bin") + ":" + System.getenv("PATH"));
        builder.environment().put("JAVA_HOME", folder.toString());
        builder.environment().put("LC_ALL", "C");
        builder.environment().put("JAVA_OPTS", "-Xmx99m");
        return new Run(builder.start().waitFor(), Files.readString(out), Files.readString(err));
    }
}
