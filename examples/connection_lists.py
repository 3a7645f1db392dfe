"""A batch in the form of maze-dataset's `connection_list`."""

import numpy

import mazecore

batch = mazecore.generate_batch(100, cells=5, seed=1)
ways = numpy.asarray(mazecore.exits(batch))[:, ::2, ::2]
connection_lists = numpy.stack([ways & 4, ways & 2], axis=1) > 0  # down, then right
assert connection_lists.shape == (100, 2, 5, 5)
assert connection_lists[0].sum() == 24
