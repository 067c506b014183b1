/** Partitions of the rows, with one regression for each block. */
@SuppressWarnings("module") // the modules that share its internals are built after it
module occam.multilevel {
    requires transitive occam.core;
    requires transitive occam.selection;
    requires org.apache.commons.numbers.gamma;
    requires org.apache.commons.rng.api;
    requires org.apache.commons.rng.sampling;
    requires static transitive org.jspecify;

    exports occam.multilevel;
    exports occam.multilevel.gate;
    exports occam.multilevel.fit to
            occam.pipeline;
}
