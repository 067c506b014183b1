/** The front door: a table in, a fitted model out. */
@SuppressWarnings("module") // the modules that share its internals are built after it
module occam.pipeline {
    requires com.fasterxml.jackson.core;
    requires com.fasterxml.jackson.jr.ob;
    requires transitive occam.core;
    requires transitive occam.multilevel;
    requires transitive occam.selection;
    requires org.apache.commons.rng.sampling;
    requires static transitive org.jspecify;

    exports occam.pipeline;
    exports occam.pipeline.model;
    exports occam.pipeline.validation;
    exports occam.pipeline.format to
            occam.cli,
            occam.experiments;
}
