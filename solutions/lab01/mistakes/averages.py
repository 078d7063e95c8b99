"""Mistakes that the two sweeping evaluations share. Each fits a block that holds AVERAGE."""

AVERAGE = "(policy * Q).sum(axis=1)"
BEST = AVERAGE, "Q.max(axis=1)"
MEAN = AVERAGE, "Q.mean(axis=1)"
LIKELIEST = AVERAGE, "Q[np.arange(len(Q)), policy.argmax(axis=1)]"
DIVIDED = AVERAGE, "(policy * Q).mean(axis=1)"
