"""What can go wrong in several of this lab's questions. Each is {old: new}."""

DRAWS, OUTCOMES = "self.rng.choices(self.pairs, k=n)", "in outcomes:"
STATES = "self.rng.choices(list({s for s, _ in self.pairs}), k=n)"
BY_STATE = f"[self.rng.choice([p for p in self.pairs if p[0] == s]) for s in {STATES}]"
ANY = "(self.rng.randrange(len(self.Q)), self.rng.randrange(len(self.Q[0])))"

no_discount = {"gamma * ": "gamma**0 * "}
"""your target leaves out gamma."""

bootstraps_from_terminal = {"r if end else r + self": "r + self"}
"""your target adds the next state's value even when `terminated` is set."""

ignores_alpha = [{"[pair] += alpha": "[pair] += 1"}, {"[top] += self.alpha": "[top] += 1"}]
"""your updates jump all the way to the target. They should move by the step size `alpha`."""

no_direct_update = [{"enumerate([real, ": "zip(range(1, n + 1), ["}, {"[real] +=": "[real] += 0 *"}]
"""you plan, but make no direct update from the real step first."""

draws_state_first = {DRAWS: BY_STATE}
"""you draw a state and then an action, as the book does. This lab draws uniformly from pairs."""

draws_by_visits = {"real not in": "True or real not in"}
"""you draw from a list that holds a pair once for each visit. List each pair once."""

draws_without_replacement = {DRAWS: "self.rng.sample(self.pairs, min(len(self.pairs), n))"}
"""your planning steps never repeat a pair. Draw each one independently, with replacement."""

draws_unseen = {DRAWS: f"[p for p in [{ANY} for _ in range(n)] if p in self.pairs]"}
"""you waste planning steps on pairs never seen. Draw only from the pairs in the model."""

draws_once = {DRAWS: "[self.rng.choice(self.pairs)] * n"}
"""you draw one pair and use it for all the planning steps. Draw anew for each."""

plans_once = [{"k=n": "k=min(1, n)"}, {"k=n": "k=1"}]
"""you make one planning update for each real step. Make `planning_steps` of them."""

counts_one_kind = [{"1 + n": count} for count in ("1", "n", "0")]
"""`updates` grows too slowly. Each real step adds its direct update and each planning one."""

sticks_on_bust = {"return -1": "return simulator.stick(now)"}
"""you pass a bust hand to `stick`. Score it as -1 yourself."""

busts_on_21 = {"> 21": ">= 21"}
"""you treat 21 as a bust. A bust is above 21."""

bust_pays_nothing = {"return -1": "return 0"}
"""a bust pays 0. It should pay -1."""

returns_totals = [{" / m for": " for"}, {" / max(k, 1)": ""}]
"""you return each action's total payoff, not its mean."""

ignores_terminated = [{"(r if end else ": "("}, {"if not terminated": "if True"}]
"""you add the next state's value even for an outcome that is terminated."""

outcomes_overwrite = {"q += ": "q = "}
"""each outcome overwrites the one before. An action's value is the sum over them."""

first_outcome_only = [{OUTCOMES: "in outcomes[:1]:"}, {OUTCOMES: "in [(1, *outcomes[0][1:])]:"}]
"""your backup reads only each action's first outcome. Add up all, by their probabilities."""

reward_not_weighted = [{"p * (r if end else r +": "r + p * (0 if end else"}, {"prob * r": "r"}]
"""an outcome's reward counts in full. It should be weighted by its probability."""

maximum_from_zero = {"V[s] = value": "V[s] = max(0, value)"}
"""your running maximum starts at 0, so no value can be negative."""

on_a_copy = [{"old = V": "V = V"}, {"def worth": "V = V.copy()\ndef worth"}]
"""the caller's `V` never changes. Assign each backup to `V[state]`, and not to a copy."""
