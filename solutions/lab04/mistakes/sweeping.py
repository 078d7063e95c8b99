"""Mistakes in prioritized sweeping."""

from rlgrade.authoring.mistakes import ways

from .dyna import FLAG

PUSH = "heapq.heappush(self.queue, (-priority, pair))"
POP = "_, urgent = heapq.heappop(self.queue)"
KEEP_PRIORITY = {POP: "rank, urgent = heapq.heappop(self.queue)"}
MOVE = "self.Q[urgent] += self.alpha * error"
SKIP = "if abs(error) <= self.threshold:\n                continue"
WALK = "for predecessor in self.predecessors[urgent[0]]:"
CONSIDER = "consider(predecessor)"
LINK = "self.predecessors[next_state].add(taken)"
FIRST = "consider(taken)"
NEXT_LINE = "\n                "


def prioritised(
    reward: str = "self.model[predecessor][0]", ahead: str = "self.gamma * self.Q[urgent[0]].max()"
) -> dict[str, str]:
    """Works out a predecessor's priority on the spot, from these two parts of its target."""
    lines = [
        f"if (size := abs({reward} + {ahead} - self.Q[predecessor])) > self.threshold:",
        "    heapq.heappush(self.queue, (-size, predecessor))",
    ]
    return {CONSIDER: NEXT_LINE.join(lines)}


MISTAKES = [
    *ways(
        "priority_as_update",
        "prioritized_sweeping",
        "you update by the priority, which has lost its sign and may be out of date. Work the TD "
        "error out again when the pair is popped.",
        {**KEEP_PRIORITY, MOVE: "self.Q[urgent] += self.alpha * -rank"},
        {**KEEP_PRIORITY, MOVE: "self.Q[urgent] += self.alpha * -rank", SKIP: "pass"},
    ),
    *ways(
        "signed_priority",
        "prioritized_sweeping",
        "you compare the signed error with the threshold, so bad news is never learned. Take the "
        "absolute value, both when you queue a pair and when you pop it.",
        {"priority = abs(td_error(pair))": "priority = td_error(pair)"},
    ),
    *ways(
        "signed_order",
        "prioritized_sweeping",
        "your queue is ordered by the signed error, so bad news waits longest. Use the absolute "
        "value.",
        {PUSH: "heapq.heappush(self.queue, (-td_error(pair), pair))"},
    ),
    *ways(
        "walks_successors",
        "prioritized_sweeping",
        "after an update you consider the pairs that follow it. News travels backwards: consider "
        "the pairs that lead into the updated state.",
        {WALK: "for predecessor in [p for p in self.model if p[0] == self.model[urgent][1]]:"},
    ),
    *ways(
        "no_predecessors",
        "prioritized_sweeping",
        "an update does not queue the pairs that lead into its state, so its news goes no further.",
        {CONSIDER: "pass"},
    ),
    *ways(
        "predecessors_of_real_state",
        "prioritized_sweeping",
        "you consider the predecessors of the real step's state each time, not those of the state "
        "that you have just updated.",
        {WALK: "for predecessor in self.predecessors[state]:"},
    ),
    *ways(
        "predecessors_of_next_state",
        "prioritized_sweeping",
        "you consider the pairs that lead into the updated pair's next state. It is the value of "
        "its own state that has changed.",
        {WALK: "for predecessor in self.predecessors[self.model[urgent][1]]:"},
    ),
    *ways(
        "one_predecessor",
        "prioritized_sweeping",
        "you remember one predecessor for each state. Many pairs can lead to the same state.",
        {LINK: "self.predecessors[next_state] = {taken}"},
    ),
    *ways(
        "predecessor_of_first_outcome_only",
        "prioritized_sweeping",
        "a pair whose outcome changes does not become a predecessor of its new next state.",
        {LINK: f"any(taken in known for known in self.predecessors.values()) or {LINK}"},
    ),
    *ways(
        "predecessor_uses_real_next_state",
        "prioritized_sweeping",
        "a predecessor's priority uses the next state of the real step. Its own next state is the "
        "one that you have just updated.",
        prioritised(ahead="self.gamma * self.Q[next_state].max()"),
    ),
    *ways(
        "predecessor_uses_real_reward",
        "prioritized_sweeping",
        "a predecessor's priority uses the reward of the real step. Take its own from the model.",
        prioritised(reward="reward"),
    ),
    *ways(
        "predecessor_not_discounted",
        "prioritized_sweeping",
        "a predecessor's priority leaves out gamma. It is that pair's absolute TD error.",
        prioritised(ahead="self.Q[urgent[0]].max()"),
    ),
    *ways(
        "predecessor_reads_updated_pair",
        "prioritized_sweeping",
        "a predecessor's priority uses the entry of Q that you have just updated. Its target takes "
        "the best action of that state.",
        prioritised(ahead="self.gamma * self.Q[urgent]"),
    ),
    *ways(
        "pops_smallest",
        "prioritized_sweeping",
        "your queue gives the smallest priority first. `heapq` pops the smallest entry, so push "
        "the priority's negative.",
        {PUSH: "heapq.heappush(self.queue, (priority, pair))"},
    ),
    *ways(
        "queue_ignores_priority",
        "prioritized_sweeping",
        "your queue gives its pairs in their order of arrival, or its reverse, and not by "
        "priority.",
        {PUSH: "self.queue.append((-priority, pair))", POP: "_, urgent = self.queue.pop(0)"},
        {PUSH: "self.queue.append((-priority, pair))", POP: "_, urgent = self.queue.pop()"},
    ),
    *ways(
        "queue_forgotten",
        "prioritized_sweeping",
        "you empty the queue at each real step, or when an episode ends. What one step has no time "
        "for waits for the next.",
        {FIRST: f"self.queue = []\n        {FIRST}"},
    ),
    *ways(
        "pops_one_too_many",
        "prioritized_sweeping",
        "you pop a pair and then find that no planning step is left, so that pair is lost. Count "
        "the steps before you pop.",
        {" and budget > 0": "", POP: f"{POP}\n            if not budget:{NEXT_LINE}break"},
    ),
    *ways(
        "plans_only_after_a_surprise",
        "prioritized_sweeping",
        "you leave the queue alone when the real step has no error. Pairs may be waiting from "
        "earlier steps, so work on it in every call.",
        {FIRST: f"if abs(td_error(taken)) <= self.threshold:\n            return\n        {FIRST}"},
    ),
    *ways(
        "last_update_queues_nothing",
        "prioritized_sweeping",
        "a call's last update does not queue its predecessors. They should wait for the next call.",
        {CONSIDER: f"budget and {CONSIDER}"},
    ),
    *ways(
        "priority_overwritten",
        "prioritized_sweeping",
        "a queued pair's priority can fall in your queue. It is the error at the time of queueing: "
        "of two for one pair, keep the larger, or both.",
        {
            PUSH: "self.queue = sorted([e for e in self.queue if e[1] != pair] "
            "+ [(-priority, pair)])",
        },
    ),
    *ways(
        "priority_never_raised",
        "prioritized_sweeping",
        "a pair that is in your queue already keeps its old priority, even if the new one is "
        "larger.",
        {PUSH: f"if all(other != pair for _, other in self.queue):{NEXT_LINE}    {PUSH}"},
    ),
    *ways(
        "sweeping_direct_update",
        "prioritized_sweeping",
        "you update the real step directly. Here it only joins the queue, and waits for its turn.",
        {FIRST: f"{FIRST}\n        self.Q[taken] += self.alpha * td_error(taken)"},
        {FIRST: f"self.Q[taken] += self.alpha * td_error(taken)\n        {FIRST}"},
    ),
    *ways(
        "skip_costs_a_step",
        "prioritized_sweeping",
        "a popped pair with no error left uses up one of your planning steps, or ends them. Skip "
        "it at no cost, and pop the next.",
        {SKIP: SKIP.replace("continue", f"budget -= 1{NEXT_LINE}continue")},
        {SKIP: SKIP.replace("continue", "break")},
    ),
    *ways(
        "never_skips",
        "prioritized_sweeping",
        "you update a popped pair even if its error is no longer above the threshold. Skip it.",
        {SKIP: "pass"},
    ),
    *ways(
        "threshold_inclusive",
        "prioritized_sweeping",
        "an error that equals the threshold gets an update. It has to exceed it.",
        {"priority > self.threshold": "priority >= self.threshold", SKIP: SKIP.replace("<=", "<")},
    ),
    *ways(
        "threshold_ignored",
        "prioritized_sweeping",
        "your code does not use the `threshold` that the agent was given.",
        {"self.threshold = threshold": "self.threshold = 0"},
        {"self.threshold = threshold": "self.threshold = 1e-4"},
    ),
    *ways(
        "sweeping_drains_queue",
        "prioritized_sweeping",
        "you make more than `planning_steps` updates for one real step. Stop at that many, even if "
        "the queue is not empty.",
        {"budget = self.planning_steps": "budget = 1000"},
        {"budget > 0": "budget >= 0"},
    ),
    *ways(
        "sweeping_bootstraps_from_terminal",
        "prioritized_sweeping",
        f"your TD error adds the next state's value even for a step that ended the episode. {FLAG}",
        {"ahead = 0.0 if over else max": "ahead = max"},
    ),
    *ways(
        "sweeping_subtracts_next_value",
        "prioritized_sweeping",
        "your TD error subtracts the next state's discounted value. The target adds it to the "
        "reward.",
        {"pay + self.gamma * ahead": "pay - self.gamma * ahead"},
    ),
    *ways(
        "sweeping_ignores_alpha",
        "prioritized_sweeping",
        "your updates jump all the way to the target. They should move by the step size `alpha`.",
        {MOVE: "self.Q[urgent] += error"},
    ),
]
