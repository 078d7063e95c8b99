"""Which control is reversed in each learning check, so that no remembered theta passes."""

from assignments.lab07.checks.learning import training

HIDDEN = {
    "chakra/learns": lambda rng: [training("chakra", (-1, 1))],
    "vishamc/learns": lambda rng: [training("vishamC", (1, -1))],
}
