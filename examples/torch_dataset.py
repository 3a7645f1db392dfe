"""A PyTorch dataset whose items are whole labelled batches.

Each is made inside a worker, and no two share an index.
"""

import numpy
import torch

import mazecore


class Mazes(torch.utils.data.Dataset):
    def __len__(self):
        return 1000

    def __getitem__(self, number):
        batch = mazecore.generate_batch(
            64, 31, seed="train", first=64 * number, fields=["policy"], threads=1
        )
        return {name: numpy.asarray(array) for name, array in batch.arrays.items()}


if __name__ == "__main__":
    loader = torch.utils.data.DataLoader(Mazes(), batch_size=None, num_workers=2)
    assert next(iter(loader))["policy"].shape == (64, 31, 31)
