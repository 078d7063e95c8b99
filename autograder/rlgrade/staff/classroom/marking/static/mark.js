// The tabs. The address after # says where we are, so Back and Reload work.
import { $, ask, comment, element, enqueue, go, hide, queue, save, tell } from "./common.js";
import { showQuestion } from "./question.js";

let view, loads = 0;

function place() {
  const given = new URLSearchParams(location.hash.slice(1));
  if (given.has("token")) {
    sessionStorage.token = given.get("token");
    if (given.has("hide")) sessionStorage.hide = true;
    history.replaceState(null, "", "/");
  }
  $("#hide").checked = sessionStorage.hide === "true";
  const [tab, student = ""] = location.hash.slice(1).split("/");
  return { tab, student };
}

const isTyping = () => document.activeElement.matches("main :is(textarea, input)");

// A refresh waits while the person is typing, or while changes are still being saved.
async function load(isRefresh) {
  const mine = ++loads;
  if (!isRefresh) {
    view = null;
    for (const main of document.querySelectorAll("main")) main.hidden = true;
  }
  await queue.done;
  const added = queue.added;
  try {
    const data = await ask("view", { ...place(), hide: hide() });
    if (mine !== loads) return;
    if (view && (queue.length || added !== queue.added || isTyping())) {
      return setTimeout(() => mine === loads && load(true), 500);
    }
    view = data;
    show();
  } catch (error) {
    tell(error.message, true);
  }
}

function show() {
  document.title = `Marking ${view.lab}`;
  $("#lab").textContent = view.lab;
  $("#lost").hidden = !view.lost;
  $("#lost b").textContent = view.lost;
  const link = (id, title, ...label) => element("a", { href: `#${id}`, title, ariaCurrent: id === view.tab }, ...label);
  $("#tabs").replaceChildren(
    ...view.tabs.map(({ id, title, left }) =>
      link(id, `${title}. The small number is how many are left.`, id.replace("written_", "Q"), element("small", {}, left || "✓"))),
    link("mistakes", "Comment on a group", "Mistakes"),
    link("overrides", "Set a student's points", "Overrides"),
  );
  const shown = view.rubric ? "question" : view.tab;
  for (const main of document.querySelectorAll("main")) main.hidden = main.id !== shown;
  ({ question: showQuestion, mistakes: showMistakes, overrides: showOverrides })[shown](view, place().student);
}

function commentBox(unit, placeholder) {
  const oninput = (event) => comment(unit, event.target.value);
  return element("textarea", { value: unit.comment, rows: 1, maxLength: 20000, placeholder, ariaLabel: placeholder, oninput });
}

const otherMark = (unit) => element("p", { className: "notice", hidden: !unit.other }, `Another TA gave ${unit.other}.`);

function showMistakes() {
  const groups = view.units.map((unit) => {
    const names = unit.students.flatMap((id, n) => [n ? " · " : "", element("a", { href: `#overrides/${id}` }, unit.names[n])]);
    return element("section", { className: "group" },
      element("h3", {}, `${unit.students.length} × ${unit.title} `, element("span", { className: "faint" }, `in ${unit.question}`)),
      element("p", { innerHTML: unit.about }),
      element("div", { className: "example", innerHTML: unit.example }),
      element("p", {}, ...names),
      commentBox(unit, "A comment for all of them"),
      otherMark(unit));
  });
  $("#mistakes > div").replaceChildren(...(groups.length ? groups : ["No mistakes were found."]));
}

function showOverrides(_, student) {
  const options = view.students.map(({ id, name }) => new Option(name, id, false, id === student));
  $("#student").replaceChildren(new Option("Choose…", ""), ...options);
  $("#overrides > div").replaceChildren(...view.units.map((unit) => {
    const name = unit.what === "score" ? "Final grade" : unit.what;
    const onchange = (event) => save(unit, { points: event.target.value });
    return element("div", { className: "override" },
      element(unit.what === "score" ? "b" : "code", {}, name),
      element("span", { className: "faint n" }, `${unit.earned ?? ""} of ${unit.most}`),
      element("input", { value: unit.points ?? "", inputMode: "decimal", ariaLabel: `Points for ${name}`, onchange }),
      commentBox(unit, "Why"),
      otherMark(unit));
  }));
}

function recover(restore) {
  enqueue(() => ask("recover", { restore }));
  load(true);
}

$("#student").onchange = (event) => go(`#overrides/${event.target.value}`);
$("#restore").onclick = () => recover(true);
$("#forget").onclick = () => recover(false);
$("#message button").onclick = () => tell("");
$("#hide").onchange = () => {
  sessionStorage.hide = hide();
  load(false);
};
$("#update").onclick = async () => {
  tell("Updating the grades…");
  await queue.done;
  ask("update").then(({ message }) => tell(message), (error) => tell(error.message, true));
};

addEventListener("popstate", () => {
  const { tab, student } = place();
  document.activeElement.blur();
  if ($("#message").className !== "bad") tell("");
  if (view?.rubric && view.tab === tab) showQuestion(view, student);
  else load(false);
  if (scrollY > $("#work").offsetTop) $("#work").scrollIntoView();
});
addEventListener("outdated", () => load(true));
addEventListener("focus", () => load(true)); // a spreadsheet or another TA may have changed marks
load(false);
