/** Named data, statistics, evidence, comparison and pooling. */
@SuppressWarnings("module") // the modules that share its internals are built after it
module occam.core {
    requires commons.math3;
    requires ejml.core;
    requires ejml.ddense;
    requires transitive org.apache.commons.rng.api;
    requires org.apache.commons.rng.core;
    requires org.apache.commons.rng.sampling;
    requires org.apache.commons.statistics.distribution;
    requires static transitive org.jspecify;

    exports occam.core;
    exports occam.core.cells;
    exports occam.core.compare;
    exports occam.core.data;
    exports occam.core.encoding;
    exports occam.core.encoding.feature;
    exports occam.core.family;
    exports occam.core.fit;
    exports occam.core.glm;
    exports occam.core.linalg;
    exports occam.core.option;
    exports occam.core.predict;
    exports occam.core.probability;
    exports occam.core.stats;
    exports occam.core.table;
    exports occam.core.encoding.labels to
            occam.experiments,
            occam.pipeline;
    exports occam.core.encoding.screen to
            occam.selection;
    exports occam.core.fit.noise to
            occam.multilevel,
            occam.pipeline,
            occam.selection;
}
