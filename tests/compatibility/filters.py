"""The filters of 1.1 went through the indices in order. This finds the same mazes today."""

import mazecore


def _in_index_order(make):
    def filtered(count, *size, first=0, unique=False, **options):
        many = make(100 * count, *size, first=first, **options)
        kept = {}
        for number, index in enumerate(many.indices):
            if index == first + number:  # the item's first candidate passed
                kept.setdefault(many[number] if unique else number, number)
        batch = many.take(list(kept.values())[:count])
        batch._next_index = batch.indices[-1] + 1
        return batch

    return filtered


generate_batch = _in_index_order(mazecore.generate_batch)
scatter_batch = _in_index_order(mazecore.scatter_batch)
