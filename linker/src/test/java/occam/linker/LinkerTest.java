package occam.linker;

import static org.assertj.core.api.Assertions.assertThat;

import java.io.InputStream;
import java.net.URL;
import java.net.URLClassLoader;
import java.nio.charset.StandardCharsets;
import java.nio.file.DirectoryStream;
import java.nio.file.FileSystem;
import java.nio.file.FileSystems;
import java.nio.file.Files;
import java.nio.file.Path;
import java.util.Map;
import java.util.function.Supplier;
import org.junit.jupiter.api.Test;
import org.junit.jupiter.api.io.TempDir;

class LinkerTest {
    @Test
    void linkedClassesDoWhatTheJdkMakesThemDo(@TempDir Path folder) throws Exception {
        Path jar = folder.resolve("samples.jar");
        Path compiled =
                Path.of(Samples.class.getResource("Samples.class").toURI()).getParent();
        try (FileSystem zip = FileSystems.newFileSystem(jar, Map.of("create", "true"));
                DirectoryStream<Path> samples = Files.newDirectoryStream(compiled, "Samples*")) {
            Path inside = Files.createDirectories(zip.getPath("occam/linker"));
            for (Path sample : samples) {
                Files.copy(sample, inside.resolve(sample.getFileName().toString()));
            }
        }

        Linker.main(new String[] {jar.toString()});

        try (URLClassLoader loader = new URLClassLoader(new URL[] {jar.toUri().toURL()}, null);
                InputStream bytes = loader.getResourceAsStream("occam/linker/Samples.class")) {
            Supplier<?> linked = (Supplier<?>)
                    loader.loadClass(Samples.class.getName()).getConstructor().newInstance();
            assertThat(linked.get()).isEqualTo(new Samples().get());
            assertThat(new String(bytes.readAllBytes(), StandardCharsets.ISO_8859_1))
                    .doesNotContain("metafactory");
        }
    }
}
