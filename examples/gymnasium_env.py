"""A Gymnasium environment that makes a new maze for each episode."""

import gymnasium
import numpy
from gymnasium.utils.env_checker import check_env

import mazecore


class MazeEnv(gymnasium.Env):
    """An observation has 1 for wall, 2 for the agent and 3 for the goal."""

    observation_space = gymnasium.spaces.Box(0, 3, (15, 15), numpy.uint8)
    action_space = gymnasium.spaces.Discrete(4)  # north, east, south, west

    def reset(self, *, seed=None, options=None):
        super().reset(seed=seed)
        batch = mazecore.generate_batch(
            1, 15, border=True, seed=self.np_random.integers(2**63), steps=(20, 60), fields=[]
        )
        self.maze, self.moves_left = batch[0], 10 * batch.steps[0]
        self.agent = tuple(batch.starts[0])
        return self.observe(), {"fewest_steps": batch.steps[0]}

    def step(self, action):
        down, right = [(-1, 0), (0, 1), (1, 0), (0, -1)][action]
        if not self.maze[ahead := (self.agent[0] + down, self.agent[1] + right)]:
            self.agent = ahead
        self.moves_left -= 1
        has_won = self.agent == self.maze.goal
        return self.observe(), float(has_won), has_won, not has_won and self.moves_left <= 0, {}

    def observe(self):
        squares = numpy.array(self.maze)
        squares[self.maze.goal], squares[self.agent] = 3, 2
        return squares


check_env(env := MazeEnv(), skip_render_check=True)
env.reset(seed=1)
route = mazecore.solve(env.maze)
assert route is not None
rewards = [env.step("URDL".index(move))[1] for move in route.moves()]
assert sum(rewards) == rewards[-1] == 1
