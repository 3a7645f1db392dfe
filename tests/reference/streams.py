"""Random streams."""

import hashlib
from itertools import combinations, permutations

WORD = 2**64

ORIGIN, CARVING, PICKING, ROOMS, ROOM_DOORS, LOOPS, BRAID, ENDS = range(1, 9)
TILE, CORNER, TOP_BORDER, LEFT_BORDER, BIAS = range(9, 14)
OBSTACLES, DENSITY, SCENARIO = range(14, 17)
COLOURS, LENGTH, TUNING, STAIRS, STAIR_LOOPS = range(18, 23)
TILE_TREE, TILE_LINKS = 32, 64

ORDERS = [
    order
    for order in permutations(range(4))
    if sum(a > b for a, b in combinations(order, 2)) % 2 == 0
]


def mix(x):
    x = (x ^ x >> 30) * 0xBF58476D1CE4E5B9 % WORD
    x = (x ^ x >> 27) * 0x94D049BB133111EB % WORD
    return x ^ x >> 31


def seed_number(seed):
    if isinstance(seed, str):
        seed = seed.encode("utf-8")
    if isinstance(seed, bytes):
        return int.from_bytes(hashlib.sha256(seed).digest()[:8], "big")
    return seed


def share(fraction):
    return int(fraction * 2**32)


class Stream:
    def __init__(self, key, purpose, *position):
        a, b = 0x9E3779B97F4A7C15, 0x6A09E667F3BCC909
        for value in (*key, *position, purpose):
            a, b = mix(a ^ value), mix((b + value) % WORD)
        self.a, self.b = a, b | 1
        self.fields = []

    def word(self):
        x, y = self.a, self.b
        x ^= (x << 23) % WORD
        self.a, self.b = y, x ^ y ^ x >> 18 ^ y >> 5
        return (self.b + y) % WORD

    def below(self, bound):
        return self.word() * bound // WORD

    def bits(self, width):
        if not self.fields:
            word = self.word()
            self.fields = [(word >> shift) % 2**width for shift in range(0, 64, width)]
        return self.fields.pop(0)

    def choose(self, directions):
        order = ORDERS[self.bits(16) * 12 >> 16]
        return next(direction for direction in order if direction in directions)

    def deal(self, items):
        """Yields the items in a random order, drawing for each as it goes."""
        items = list(items)
        for place in range(len(items)):
            other = place + self.below(len(items) - place)
            items[place], items[other] = items[other], items[place]
            yield items[place]


def candidates(item):
    """The indices that a filter tries for one item, in order."""
    while True:
        yield item
        item = (item + 0x9E3779B97F4A7C15) % 2**64
