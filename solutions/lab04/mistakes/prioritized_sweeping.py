from rlgrade.authoring.mistakes import Block

from .legal import swept

LEGAL = dict.fromkeys(["update", "predecessors", "queue", "threshold", "updates"], swept)
sweep = Block(
    "PrioritizedSweeping.observe",
    """
    def error(pair):
        r, s2, end = self.model[pair]
        return r + (0 if end else self.gamma * self.best_value(s2)) - self.Q[pair]
    def consider(pair, delta):
        if abs(delta) > theta: heapq.heappush(self.queue, (-abs(delta), pair))
    real, left, theta = (state, action), self.planning_steps, self.threshold
    self.model[real] = reward, next_state, terminated
    self.predecessors[next_state].add(real)
    consider(real, error(real))
    while self.queue and left > 0:
        rank, top = heapq.heappop(self.queue)
        if abs(error(top)) <= theta: continue
        self.Q[top] += self.alpha * error(top)
        self.updates, left = self.updates + 1, left - 1
        for p in self.predecessors[top[0]]:
            consider(p, error(p))
    """,
)
PUSH, POP = "heapq.heappush(self.queue, (-abs(delta), pair))", "heapq.heappop(self.queue)"
FIRST, WALK = "consider(real, error(real))", "self.predecessors[top[0]]"
DIRECT, OTHERS = (
    "self.Q[real] += self.alpha * error(real)",
    "[e for e in self.queue if e[1] != pair]",
)
# A predecessor's error, worked out on the spot.
SPOT = "error(p)", "self.model[p][0] + self.gamma * max(self.Q[top[0]]) - self.Q[p]"
BY_RANK = "* error(top)", "* -rank"

priority_as_update = [sweep(*BY_RANK), sweep(*BY_RANK, "continue", "pass")]
"""you update by the priority, which has lost its sign and may be out of date. Work the TD error out
again when the pair is popped."""

signed_priority = sweep("if abs(delta)", "if delta")
"""you compare the signed error with the threshold, so bad news is never learned. Take the absolute
value, both when you queue a pair and when you pop it."""

signed_order = sweep("-abs(delta)", "-delta")
"""your queue is ordered by the signed error, so bad news waits longest. Use the absolute value."""

walks_successors = sweep(WALK, "[p for p in self.model if p[0] == self.model[top][1]]")
"""after an update you consider the pairs that follow it. News travels backwards: consider the pairs
that lead into the updated state."""

no_predecessors = sweep(WALK, "[]")
"""an update does not queue the pairs that lead into its state, so its news goes no further."""

predecessors_of_real_state = sweep("top[0]", "state")
"""you consider the predecessors of the real step's state each time, not those of the state that you
have just updated."""

predecessors_of_next_state = sweep("top[0]", "self.model[top][1]")
"""you consider the pairs that lead into the updated pair's next state. It is the value of its own
state that has changed."""

one_predecessor = sweep(".add(real)", " = {real}")
"""you remember one predecessor for each state. Many pairs can lead to the same state."""

no_own_predecessor = sweep("add(real)", "update([real] if next_state != state else [])")
"""a pair that leads back to its own state is not among that state's predecessors. It should be."""

predecessor_of_first_outcome_only = sweep(
    "add(real)", "update({real}.difference(*self.predecessors.values()))"
)
"""a pair whose outcome changes does not become a predecessor of its new next state."""

predecessor_uses_updated_state = [
    sweep(*SPOT),
    sweep(*SPOT, "* max(", "* (not self.model[p][2]) * max("),
]
"""a predecessor's priority takes the state that you have just updated as its next state. Its
outcome may have changed since, or be terminated: take all of it from the model."""

predecessor_uses_real_next_state = sweep(*SPOT, "Q[top[0]]", "Q[next_state]")
"""a predecessor's priority uses the next state of the real step. Take its own from the model."""

predecessor_uses_real_reward = [
    sweep(*SPOT, "self.model[p][0]", "reward"),
    sweep("error(p)", "error(p) - self.model[p][0] + reward"),
]
"""a predecessor's priority uses the reward of the real step. Take its own from the model."""

predecessor_not_discounted = sweep(*SPOT, "self.gamma * max", "max")
"""a predecessor's priority leaves out gamma. It is that pair's absolute TD error."""

predecessor_reads_updated_pair = sweep(*SPOT, "max(self.Q[top[0]])", "self.Q[top]")
"""a predecessor's priority uses the entry of Q that you have just updated. Its target takes the
best action of that state."""

pops_smallest = sweep("-abs(delta)", "abs(delta)")
"""your queue gives the smallest priority first. `heapq` pops the smallest entry, so push the
priority's negative."""

queue_ignores_priority = [
    sweep(PUSH, "self.queue.append((0, pair))", POP, f"self.queue.pop({n})") for n in (0, -1)
]
"""your queue gives its pairs in their order of arrival, or its reverse, and not by priority."""

queue_forgotten = sweep(FIRST, f"self.queue = []\n{FIRST}")
"""you empty the queue at each real step, or when an episode ends. What one step has no time for
waits for the next."""

pops_one_too_many = sweep(" and left > 0", "", POP, f"{POP}\nif not left: break")
"""you pop a pair and then find that no planning step is left, so that pair is lost. Count the steps
before you pop."""

plans_only_after_a_surprise = sweep(FIRST, f"if abs(error(real)) <= theta: return\n{FIRST}")
"""you leave the queue alone when the real step has no error. Pairs may be waiting from earlier
steps, so work on it in every call."""

last_update_queues_nothing = sweep(WALK, f"{WALK} if left else []")
"""a call's last update does not queue its predecessors. They should wait for the next call."""

priority_overwritten = sweep(PUSH, f"self.queue = sorted({OTHERS} + [(-abs(delta), pair)])")
"""a queued pair's priority can fall in your queue. It is the error at the time of queueing: of two
for one pair, keep the larger, or both."""

priority_never_raised = sweep("> theta", f"> theta and self.queue == {OTHERS}")
"""a pair that is in your queue already keeps its old priority, even if the new one is larger."""

sweeping_direct_update = [sweep(FIRST, f"{FIRST}\n{DIRECT}"), sweep(FIRST, f"{DIRECT}\n{FIRST}")]
"""you update the real step directly. Here it only joins the queue, and waits for its turn."""

skip_costs_a_step = [sweep("continue", "left -= 1; continue"), sweep("continue", "break")]
"""a popped pair with no error left uses up one of your planning steps, or ends them. Skip it at no
cost, and pop the next."""

never_skips = sweep("continue", "pass")
"""you update a popped pair even if its error is no longer above the threshold. Skip it."""

threshold_inclusive = sweep("> theta", ">= theta", "<= theta", "< theta")
"""an error that equals the threshold gets an update. It has to exceed it."""

threshold_ignored = [sweep("self.threshold", "0"), sweep("self.threshold", "1e-4")]
"""your code does not use the `threshold` that the agent was given."""

sweeping_drains_queue = [sweep("self.planning_steps", "1000"), sweep("> 0", ">= 0")]
"""you make more than `planning_steps` updates for one real step. Stop at that many, even if the
queue is not empty."""

sweeping_bootstraps_from_terminal = sweep("0 if end else ", "")
"""your TD error adds the next state's value even for a step that ended the episode. See "Terminated
steps" in the handout."""

sweeping_no_discount = sweep("self.gamma * ", "")
"""your TD error leaves out gamma."""

sweeping_subtracts_next_value = sweep("r + (", "r - (")
"""your TD error subtracts the next state's discounted value. The target adds it to the reward."""

sweeping_ignores_alpha = sweep("self.alpha * ", "")
"""your updates jump all the way to the target. They should move by the step size `alpha`."""
