import click


@click.argument("lab", help="A new lab's name, or that of the lab to add to.")
@click.argument("question", required=False, help="The new question's id.")
def new(lab: str, question: str | None) -> None:
    """Staff: start a new lab, or a new question in a lab. It works at once, for you to edit."""
    from rlgrade import course
    from rlgrade.authoring.scaffold import scaffold

    paths, question = scaffold(lab, question)
    print("Edit these:", *(f"  {path.relative_to(course.ROOT)}" for path in paths), sep="\n")
    print(f"Then run: rlgrade generate {lab} -q {question}")
