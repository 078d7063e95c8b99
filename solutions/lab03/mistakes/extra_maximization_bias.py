from rlgrade.authoring.mistakes import Block

reset = Block("MaximizationBias.reset", "super().reset(seed=seed)\nself.state = 0\nreturn 0, {}")
step = Block(
    "MaximizationBias.step",
    """
    reward = self.np_random.normal(-0.1, 1.0) if self.state == self.B else 0.0
    self.state = self.B if self.state == self.A and action % 2 == 0 else self.END
    return self.state, reward, self.state == self.END, False, {}
    """,
)

left_and_right_swapped = step("% 2 == 0", "% 2 == 1")
"""left and right have changed places. In A, the even actions go to B."""

prize_mean_wrong = [step("-0.1", "0.1"), step("-0.1", "0.0")]
"""the mean reward in B is not -0.1. Going left has to be slightly worse than going right."""

rewards_ignore_seed = [reset("seed=seed", ""), step("self.np_random", "np.random")]
"""the seed does not reach the rewards. Pass it to `gym.Env`'s `reset`, and use `self.np_random`."""
