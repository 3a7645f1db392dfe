"""Pictures of an even size as a model's inputs, and padded moves as its targets."""

import numpy

import mazecore

batch = mazecore.generate_batch(
    256, 19, border=True, seed=1, pad_to=20, fields=["moves"], max_moves=50
)
pictures = batch.render(start=(255, 0, 0), goal=(0, 255, 0), scale=2)
inputs = numpy.asarray(pictures).transpose(0, 3, 1, 2) / numpy.float32(255)
targets = numpy.asarray(batch.moves)
assert inputs.shape == (256, 3, 40, 40)
assert targets.shape == (256, 50)
