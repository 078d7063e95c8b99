from rlgrade.authoring.mistakes import Block

from . import shared
from .legal import swept

LEGAL = dict.fromkeys(["update", "predecessors", "queue", "threshold", "updates"], swept)
sweep = Block(
    "PrioritizedSweeping.observe",
    """
    def error(pair):
        r, s2, end = self.model[pair]
        target = r if end else r + self.gamma * self.best_value(s2)
        return target - self.Q[pair]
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
        for p in self.predecessors[top[0]]: consider(p, error(p))
    """,
)
SHARED = {sweep: shared}
PUSH, POP = "heapq.heappush(self.queue, (-abs(delta), pair))", "heapq.heappop(self.queue)"
FIRST, WALK = "consider(real, error(real))", "self.predecessors[top[0]]"
DIRECT, APPEND = "self.Q[real] += self.alpha * error(real)", "self.queue.append((0, pair))"
OTHERS = "[e for e in self.queue if e[1] != pair]"
ONLY_IF_NEW = "{real}.difference(*self.predecessors.values())"
# A predecessor's error, worked out on the spot.
SPOT = "error(p)", "self.model[p][0] + self.gamma * max(self.Q[top[0]]) - self.Q[p]"
REAL_REWARD = "error(p)", "error(p) - self.model[p][0] + reward"
BY_RANK, UNLESS_ENDED = ("* error(top)", "* -rank"), "* (not self.model[p][2]) * max("

priority_as_update = [sweep(*BY_RANK), sweep(*BY_RANK, "continue", "pass")]
"""you update by the priority, which has no sign and may be old. Work the error out again."""

signed_priority = sweep("if abs(delta)", "if delta")
"""you compare the signed error with the threshold. Use its absolute value, to queue and to pop."""

signed_order = sweep("-abs(delta)", "-delta")
"""your queue is ordered by the signed error, so bad news waits longest. Use the absolute value."""

walks_successors = sweep(WALK, "[p for p in self.model if p[0] == self.model[top][1]]")
"""you consider the pairs that follow an update. Consider those that lead into its state."""

no_predecessors = sweep(WALK, "[]")
"""an update does not queue the pairs that lead into its state, so its news goes no further."""

predecessors_of_real_state = sweep("top[0]", "state")
"""you consider the predecessors of the real step's state, not of the state just updated."""

predecessors_of_next_state = sweep("top[0]", "self.model[top][1]")
"""you consider the predecessors of the updated pair's next state, not of its own state."""

one_predecessor = sweep(".add(real)", " = {real}")
"""you remember one predecessor for each state. Many pairs can lead to the same state."""

no_own_predecessor = sweep("add(real)", "update([real] if next_state != state else [])")
"""a pair that leads back to its own state is not among that state's predecessors. It should be."""

predecessor_of_first_outcome_only = sweep("add(real)", f"update({ONLY_IF_NEW})")
"""a pair whose outcome changes does not become a predecessor of its new next state."""

predecessor_uses_updated_state = [sweep(*SPOT), sweep(*SPOT, "* max(", UNLESS_ENDED)]
"""a predecessor's priority takes the updated state as its next. Read its outcome in the model."""

predecessor_uses_real_next_state = sweep(*SPOT, "Q[top[0]]", "Q[next_state]")
"""a predecessor's priority uses the next state of the real step. Take its own from the model."""

predecessor_uses_real_reward = [sweep(*SPOT, "self.model[p][0]", "reward"), sweep(*REAL_REWARD)]
"""a predecessor's priority uses the reward of the real step. Take its own from the model."""

predecessor_not_discounted = sweep(*SPOT, "self.gamma * max", "max")
"""a predecessor's priority leaves out gamma. It is that pair's absolute TD error."""

predecessor_reads_updated_pair = sweep(*SPOT, "max(self.Q[top[0]])", "self.Q[top]")
"""a predecessor's priority uses the entry just updated, not the best action of that state."""

pops_smallest = sweep("-abs(delta)", "abs(delta)")
"""the smallest priority goes first. `heapq` pops the smallest entry, so push the negative."""

queue_ignores_priority = [sweep(PUSH, APPEND, POP, f"self.queue.pop({n})") for n in (0, -1)]
"""your queue gives its pairs in their order of arrival, or its reverse, and not by priority."""

queue_forgotten = sweep(FIRST, f"self.queue = []\n{FIRST}")
"""you empty the queue at each real step or episode. What is left waits for the next call."""

pops_one_too_many = sweep(" and left > 0", "", POP, f"{POP}\nif not left: break")
"""you pop a pair when no planning step is left, and so lose it. Count the steps first."""

plans_only_after_a_surprise = sweep(FIRST, f"if abs(error(real)) <= theta: return\n{FIRST}")
"""you plan only when the real step has an error. Pairs may be waiting, so plan in every call."""

last_update_queues_nothing = sweep(WALK, f"{WALK} if left else []")
"""a call's last update does not queue its predecessors. They should wait for the next call."""

priority_overwritten = sweep(PUSH, f"self.queue = sorted({OTHERS} + [(-abs(delta), pair)])")
"""a queued pair's priority can fall. Keep both of its entries as they were, or the larger."""

priority_never_raised = sweep("> theta", f"> theta and self.queue == {OTHERS}")
"""a pair that is in your queue already keeps its old priority, even if the new one is larger."""

sweeping_direct_update = [sweep(FIRST, f"{FIRST}\n{DIRECT}"), sweep(FIRST, f"{DIRECT}\n{FIRST}")]
"""you update the real step directly. Here it only joins the queue, and waits for its turn."""

skip_costs_a_step = [sweep("continue", "left -= 1; continue"), sweep("continue", "break")]
"""a popped pair with no error uses up a planning step, or ends them. Skip it at no cost."""

never_skips = sweep("continue", "pass")
"""you update a popped pair even if its error is no longer above the threshold. Skip it."""

threshold_inclusive = sweep("> theta", ">= theta", "<= theta", "< theta")
"""an error that equals the threshold gets an update. It has to exceed it."""

threshold_ignored = [sweep("self.threshold", "0"), sweep("self.threshold", "1e-4")]
"""your code does not use the `threshold` that the agent was given."""

sweeping_drains_queue = [sweep("self.planning_steps", "1000"), sweep("> 0", ">= 0")]
"""you make more than `planning_steps` updates in a call. Stop there, even if pairs are waiting."""

sweeping_subtracts_next_value = sweep("r + self", "r - self")
"""your TD error subtracts the next state's discounted value. The target adds it to the reward."""
