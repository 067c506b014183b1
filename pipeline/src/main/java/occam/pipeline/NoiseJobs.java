package occam.pipeline;

import java.util.ArrayList;
import java.util.Arrays;
import java.util.List;
import java.util.Locale;
import java.util.stream.Stream;
import occam.core.data.Role;
import occam.core.encoding.Names;
import occam.core.fit.Noise;

/** Starts and ends a job whose forms of the noise read columns of their own. */
final class NoiseJobs {
    private NoiseJobs() {}

    static Job start(Problem problem, List<Noise> noises, List<String> forced, boolean intercept) {
        List<Role> roles =
                noises.stream().flatMap(noise -> noise.roles().stream()).toList();
        Stream<String> read =
                noises.stream().filter(Noise::keepsColumnsAsFeatures).flatMap(noise -> noise.columns().stream());
        return Job.start(
                problem,
                roles,
                Stream.concat(read, columnsOf(forced, problem.table().names())).toList(),
                intercept);
    }

    /** Returns the table's columns that these features are made of: a product brings its factors. */
    static Stream<String> columnsOf(List<String> features, List<String> columns) {
        Names names = new Names("column", columns);
        return features.stream()
                .flatMap(name -> names.find(name).isPresent() ? Stream.of(name) : Arrays.stream(name.split(":")))
                .flatMap(name -> names.find(name).stream());
    }

    /** Takes the number of rows that counted, which leaves out those of weight 0. */
    static Summary summary(Job job, long rows, List<String> warnings) {
        Summary read = job.summary(warnings);
        List<String> all = new ArrayList<>(read.warnings());
        if (rows < read.rows()) {
            all.add(String.format(
                    Locale.ROOT,
                    "Left out %,d of %,d rows because their weight is 0.",
                    read.rows() - rows,
                    read.rows()));
        }
        return new Summary(rows, read.droppedRows(), read.columns(), all, read.readSeconds(), read.computeSeconds());
    }
}
