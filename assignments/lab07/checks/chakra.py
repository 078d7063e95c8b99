from .learning import question

chakra = question("chakra")
