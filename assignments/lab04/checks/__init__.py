"""Lab 4's public checks. Each exact one lists every result that correct code can give."""

from rlgrade.checks.model import Lab

from .backups import BOUND, SWEEP
from .dyna import DYNA_Q, EXPECTED_DYNA
from .evaluation import GREEDY_RETURN, POLICY_VALUE
from .extras import DYNA_Q_PLUS, LABELED_RTDP, SAMPLE_DYNA
from .lakes import BIG_LAKE, LAKE
from .learning import BLACKJACK, TAXI
from .rollout import ROLLOUT
from .rtdp import RTDP
from .simulator import SIMULATOR
from .sweeping import PRIORITIZED_SWEEPING
from .uct import UCT

LAB = Lab(
    "lab04",
    "Planning with learned and given models",
    [
        DYNA_Q,
        PRIORITIZED_SWEEPING,
        GREEDY_RETURN,
        TAXI,
        EXPECTED_DYNA,
        POLICY_VALUE,
        LAKE,
        SIMULATOR,
        ROLLOUT,
        UCT,
        BLACKJACK,
        BOUND,
        SWEEP,
        RTDP,
        BIG_LAKE,
        DYNA_Q_PLUS,
        SAMPLE_DYNA,
        LABELED_RTDP,
    ],
)
