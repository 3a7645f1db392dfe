"""A maze in shared memory, which other processes can read without a copy."""

from multiprocessing.shared_memory import SharedMemory

import mazecore

block = SharedMemory(create=True, size=101 * 101)
mazecore.generate_into(block, 101, seed=1)

other = SharedMemory(block.name)  # in any process
maze = mazecore.Maze.from_buffer(other, 101)
assert mazecore.check(maze)
del maze  # a buffer cannot be closed while a maze views it
other.close()
block.close()
block.unlink()
