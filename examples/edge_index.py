"""A maze's cells as a SciPy matrix, and as the edge index of a graph network."""

import numpy
import scipy.sparse

import mazecore

graph = mazecore.adjacency(mazecore.generate(101, seed=1), unit="cells")
positions, indptr, indices = map(numpy.asarray, graph)
matrix = scipy.sparse.csr_array((numpy.ones(len(indices)), indices, indptr))
edge_index = numpy.stack([numpy.arange(len(positions)).repeat(numpy.diff(indptr)), indices])
assert scipy.sparse.csgraph.connected_components(matrix)[0] == 1
assert edge_index.shape == (2, 2 * (51 * 51 - 1))
