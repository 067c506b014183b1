package occam.multilevel.search;

import occam.multilevel.block.BlockEvidence;

/** Finds the best partitions of one kind, at given hyperparameters. It may build on its earlier searches. */
public interface Searcher {
    /**
     * Searches every number of blocks up to {@code mostBlocks}.
     *
     * @param draft whether the answer serves only to estimate the hyperparameters, so that a rough one will do
     */
    Findings search(BlockEvidence evidence, int mostBlocks, boolean draft);
}
