from .learning import question

vishamc = question("vishamC")
