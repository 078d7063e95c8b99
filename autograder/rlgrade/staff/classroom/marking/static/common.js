// What every tab uses: the server, the queue of changes, and a few helpers for the page.

export const $ = (selector) => document.querySelector(selector);

export function element(tag, properties, ...children) {
  const made = Object.assign(document.createElement(tag), properties);
  made.append(...children);
  return made;
}

export function tell(text, isBad = false) {
  $("#message").hidden = !text;
  $("#message").className = isBad ? "bad" : "";
  $("#message span").textContent = text;
}

export const hide = () => $("#hide").checked;

// Moves at once, so that the next key press applies to the new answer.
export function go(hash) {
  history.pushState(null, "", hash);
  dispatchEvent(new Event("popstate"));
}

export async function post(action, request = {}) {
  const headers = { Authorization: `Bearer ${sessionStorage.token}` };
  const reply = await fetch(action, { method: "POST", headers, body: JSON.stringify(request) }).catch(() => {
    throw new Error("`rlgrade mark` does not answer. Is it still running?");
  });
  if (!reply.ok) throw Object.assign(new Error(await reply.text()), { isFinal: reply.status < 500 });
  return reply;
}

export const ask = async (action, request) => (await post(action, request)).json();

// Changes go to the server one at a time and in order. The page never waits for them.
export const queue = { length: 0, added: 0, done: Promise.resolve() };

export function enqueue(send) {
  queue.length++;
  queue.added++;
  $("#saved").textContent = "Saving…";
  queue.done = queue.done.then(async () => {
    const isSaved = await keepTrying(send);
    if (--queue.length === 0) $("#saved").textContent = isSaved ? "Saved" : "";
  });
}

async function keepTrying(send) {
  for (let tries = 0; ; tries++) {
    try {
      await send();
      if (tries) tell("");
      return true;
    } catch (error) {
      tell(`Not saved${error.isFinal ? "" : " yet"}. ${error.message}`, true);
      if (error.isFinal) {
        dispatchEvent(new Event("outdated"));
        return false;
      }
      await new Promise((resolve) => setTimeout(resolve, 1000));
    }
  }
}

// A unit is marked in one go: one student's or team's answer, all blank answers, or a mistake's group.
export function save(unit, change, then = () => {}) {
  const last = unit.waiting;
  if (last && "comment" in last && "comment" in change) return Object.assign(last, change); // still typing
  unit.waiting = change;
  enqueue(async () => {
    if (unit.waiting === change) unit.waiting = null;
    const { students, what, group, version } = unit;
    const saved = await ask("save", { students, what, group, version, change }).catch((error) => {
      if (change.comment) error.message += ` You wrote: ${change.comment}`;
      throw error;
    });
    Object.assign(unit, { version: saved.version, points: saved.points, other: saved.other });
    then();
  });
}

export function comment(unit, text) {
  unit.comment = text;
  save(unit, { comment: text });
}

addEventListener("beforeunload", (event) => {
  document.activeElement.blur(); // which saves points that were being typed
  if (queue.length) event.preventDefault();
});
