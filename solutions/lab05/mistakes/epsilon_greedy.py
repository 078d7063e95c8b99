from rlgrade.authoring.mistakes import Block
from solutions import act_mistakes
from solutions.act_mistakes import CHOOSE, TIE

act = Block("LinearAgent.act", "    actions, q = self.encoder.get_Qs(state, info)" + CHOOSE)
SHARED = {act: act_mistakes}

explores_illegal_actions = act("choice(actions)", "choice(self.encoder.get_Qs(state)[0])")
"""exploring draws from all the actions. The mask holds then too."""

explores_positions = act("choice(actions)", "randrange(len(actions))")
"""exploring returns a position in the list of legal actions, and not the action there."""

exploits_illegal_actions = act(TIE, "self.encoder.get_optimal_action(state)")
"""the greedy choice in `act` does not see the mask. Pass `info` on."""
