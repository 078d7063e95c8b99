from rlgrade.authoring.mistakes import listed_in
from solutions import train_mistakes

train = train_mistakes.train
MISTAKES = listed_in(train_mistakes, "train")
