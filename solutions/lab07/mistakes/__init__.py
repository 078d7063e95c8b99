"""Lab 7's known mistakes: one file for each question, and those that any world may have."""

from solutions import world_mistakes

from . import world_register, world_reset, world_step

MISTAKES = world_mistakes.made_in(
    world_reset.reset,
    world_step.step,
    world_register.register,
    start_taken_out="start_taken_out_of_options",
    state_not_stored="position_not_stored",
    wrong_id="wrong_names",
)
