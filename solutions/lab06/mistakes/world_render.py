from rlgrade.authoring.mistakes import Block

render = Block(
    "PuddleWorld.render",
    """
    shown = {"A": ".", "B": ".", "C": "1", self.goal: "G"}
    cells = [[shown.get(letter, letter) for letter in line] for line in MAP]
    row, column = divmod(self.state, SIZE)
    cells[row][column] = "@"
    return chr(10).join(map("".join, cells))
    """,
)

render_prints = render("return ", "text = ")
"""`render` returns nothing. In the mode "ansi" it returns its text, and prints nothing."""

letters_left_on_map = render('"A": ".", "B": ".", "C": "1", ', "")
"""the letters that are not the goal are still drawn. Show what those cells cost."""

c_drawn_dry = render('"1"', '"."')
"""C is drawn as dry land when it is not the goal. It lies in the puddle."""

agent_transposed = render("row, column", "column, row")
"""the agent is drawn with its row and column swapped."""

agent_leaves_trail = render("row, ", "cells = vars(self).setdefault('cells', cells)\nrow, ")
"""`render` draws on a grid that it keeps, so the agent leaves a trail. Draw on a copy."""
