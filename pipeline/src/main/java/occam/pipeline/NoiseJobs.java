package occam.pipeline;

import java.util.ArrayList;
import java.util.List;
import java.util.Locale;
import occam.core.data.Role;
import occam.core.fit.Noise;

/** Starts and ends a job whose forms of the noise read columns of their own. */
final class NoiseJobs {
    private NoiseJobs() {}

    static Job start(Problem problem, List<Noise> noises, boolean intercept) {
        List<Role> roles =
                noises.stream().flatMap(noise -> noise.roles().stream()).toList();
        List<String> alsoFeatures = noises.stream()
                .filter(Noise::keepsColumnsAsFeatures)
                .flatMap(noise -> noise.columns().stream())
                .toList();
        return Job.start(problem, roles, alsoFeatures, intercept);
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
