/** Model priors, subset searches and model averaging. */
@SuppressWarnings("module") // the modules that share its internals are built after it
module occam.selection {
    requires commons.math3;
    requires transitive occam.core;
    requires org.apache.commons.rng.api;
    requires org.apache.commons.rng.sampling;
    requires static transitive org.jspecify;

    exports occam.selection;
    exports occam.selection.forecast to
            occam.pipeline,
            occam.report;
    exports occam.selection.search to
            occam.pipeline;
    exports occam.selection.suspect to
            occam.multilevel;
}
