package occam.experiments.method;

import java.nio.file.Path;
import java.util.List;
import java.util.Map;
import java.util.Optional;
import occam.core.Require;
import occam.core.Words;
import occam.core.family.Family;
import occam.pipeline.Problem;

/** An outside program as a method. The harness sets the family and the labels, through {@link #under}. */
record Program(List<String> command, Path folder, double seconds, Family family, List<String> labels)
        implements Method {
    @Override
    public List<String> optionNames() {
        return List.of("time-limit");
    }

    @Override
    public Method with(String option, String text) {
        String name = Words.resolve("option", option, optionNames());
        return new Program(command, folder, Require.positive(name, Words.number(name, text)), family, labels);
    }

    @Override
    public Map<String, String> describe() {
        return Map.of("command", Words.joined(command), "time-limit", Words.spelling(seconds));
    }

    @Override
    public Optional<Method> under(Family kind, List<String> classes) {
        return Optional.of(new Program(command, folder, seconds, kind, classes));
    }

    @Override
    public Fitted fit(Problem training, long seed) {
        return new ProgramFit(this, training, seed);
    }
}
