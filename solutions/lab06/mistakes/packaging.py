"""Mistakes in drawing and registering the environment."""

from rlgrade.authoring.mistakes import ways

SHOWN = '{"A": ".", "B": ".", "C": "1", self.goal: "G"}'
CELLS = "cells = [[shown.get(letter, letter) for letter in line] for line in MAP]"
DRAWING = 'return "\\n".join("".join(line) for line in cells)'
KWARGS = 'kwargs={"goal": goal, "wind": wind},'

MISTAKES = [
    *ways(
        "render_prints",
        "world_render",
        '`render` returns nothing. In the mode "ansi" it returns its text, and prints nothing.',
        {DRAWING: 'print("\\n".join("".join(line) for line in cells))'},
    ),
    *ways(
        "letters_left_on_map",
        "world_render",
        "the letters that are not the goal are still drawn. Show what those cells cost.",
        {SHOWN: '{self.goal: "G"}'},
    ),
    *ways(
        "c_drawn_dry",
        "world_render",
        "C is drawn as dry land when it is not the goal. It lies in the puddle.",
        {SHOWN: SHOWN.replace('"1"', '"."')},
    ),
    *ways(
        "agent_transposed",
        "world_render",
        "the agent is drawn with its row and column swapped.",
        {"[self.state // SIZE][self.state % SIZE]": "[self.state % SIZE][self.state // SIZE]"},
    ),
    *ways(
        "agent_leaves_trail",
        "world_render",
        "`render` draws on a grid that it keeps, so the agent leaves a trail. Draw on a copy.",
        {CELLS: f'{CELLS}\n        cells = vars(self).setdefault("cells", cells)'},
    ),
    *ways(
        "no_time_limit",
        "world_register",
        "the registration sets no `max_episode_steps`, so a lost agent wanders for ever.",
        {"            max_episode_steps=1000,\n": ""},
    ),
    *ways(
        "wind_on_for_c",
        "world_register",
        "variant C is registered with wind.",
        {'("C", False)': '("C", True)'},
    ),
    *ways(
        "one_variant_thrice",
        "world_register",
        "all three names build the same world. Give each its own `kwargs`. (A lambda made in a "
        "loop sees the loop's last values.)",
        {KWARGS: ""},
        {
            KWARGS: "",
            "=PuddleWorld,": "=lambda wind=wind, **k: PuddleWorld(goal, wind, **k),",
        },
    ),
    *ways(
        "wrong_id",
        "world_register",
        "the three names are not all registered. Case, the hyphen and the version count.",
        {'{goal}-v0"': '{goal}-v1"'},
    ),
]
