from rlgrade.authoring.mistakes import Block
from solutions import td_mistakes

SHARED = {Block("Sarsa.update", td_mistakes.ONE_STEP.format(td_mistakes.NEXT)): td_mistakes}
