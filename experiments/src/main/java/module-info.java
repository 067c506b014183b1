/** The experiment harness: specs, splits, baselines and metrics. */
module occam.experiments {
    requires com.fasterxml.jackson.core;
    requires com.fasterxml.jackson.databind;
    requires commons.math3;
    requires ejml.core;
    requires ejml.ddense;
    requires transitive occam.core;
    requires transitive occam.datasets;
    requires transitive occam.multilevel;
    requires transitive occam.pipeline;
    requires transitive occam.report;
    requires transitive occam.selection;
    requires org.apache.commons.rng.sampling;
    requires org.apache.commons.statistics.distribution;
    requires static transitive org.jspecify;
    requires org.yaml.snakeyaml;

    exports occam.experiments;
    exports occam.experiments.baseline;
    exports occam.experiments.method;

    opens occam.experiments to
            com.fasterxml.jackson.databind;
}
