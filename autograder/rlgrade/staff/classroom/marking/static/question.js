// One written question across the class.
import { prefetch, showAnswer } from "./answer.js";
import { $, ask, comment, element, enqueue, go, save, tell } from "./common.js";

const COMMENT_KEYS = "asdfg";
let view, unit, isEditing = false;

const linkTo = (each) => `#${view.tab}/${each.students[0]}`;
const isMarked = (each) => each.points !== null || each.items.length > 0;
const isOpen = (each) => !isMarked(each) || each.other;
const lines = (text) => text.split("\n").map((line) => line.trim()).filter(Boolean);
const toggled = (list, x) => (list.includes(x) ? list.filter((each) => each !== x) : [...list, x]);

export function showQuestion(data, student) {
  if (view !== data) {
    view = data;
    $("#top h1").textContent = view.tabs.find((tab) => tab.id === view.tab).title;
    $("#asked").innerHTML = view.asked;
    $("#model div").innerHTML = view.model;
    $("#model").hidden = !view.model;
    $("#unweighted").hidden = !view.in_percent;
    $("#unweighted code:nth-of-type(2)").textContent = `[labs.${view.original}]`;
    $("#most").textContent = view.in_percent ? "%" : `of ${view.most}`;
    $("#strip").replaceChildren(...view.units.map((each) => element("a", { href: linkTo(each), tabIndex: -1, title: title(each) })));
  }
  unit = view.units.find((each) => each.students.includes(student)) ?? view.units.find(isOpen) ?? view.units[0];
  if (!unit) return;
  if (!student) history.replaceState(null, "", linkTo(unit));
  const at = view.units.indexOf(unit);
  $("#who").textContent = title(unit);
  $("#place").textContent = `${at + 1} of ${view.units.length}`;
  $("#resubmitted").hidden = !unit.resubmitted;
  $("#comment").value = unit.comment;
  $("#points").value = unit.points ?? "";
  showAnswer(unit);
  view.units.slice(at + 1, at + 4).forEach(prefetch);
  if (isEditing) showEditor();
  showMark();
}

function title(each) {
  if (!each.blank) return each.names.join(", ");
  return each.names.length === 1 ? "1 blank answer" : `${each.names.length} blank answers`;
}

function showMark() {
  const cells = $("#strip").children;
  view.units.forEach((each, n) => {
    cells[n].classList.toggle("here", each === unit);
    cells[n].classList.toggle("done", !isOpen(each));
  });
  const left = view.units.filter((each) => !isMarked(each)).flatMap((each) => each.students).length;
  $(`#tabs [href="#${view.tab}"] small`)?.replaceChildren(left || "✓");
  if (document.activeElement !== $("#points")) $("#points").value = unit.points ?? "";
  $("#other").hidden = !unit.other;
  $("#other bdi").textContent = unit.other;
  $("#edit").textContent = isEditing ? "Done" : "Edit";
  if (!isEditing) {
    const signed = (points) => `${points < 0 ? "−" : "+"}${Math.abs(points)}`;
    const items = view.rubric.map(({ id, text, points }, n) =>
      choice(n < 9 ? `${n + 1}` : "", text, signed(points), unit.items.includes(id), () => toggle(id)));
    const isZero = unit.points === 0 && !unit.items.length;
    fill($("#rubric"), [...items, choice("0", "No points", "0", isZero, giveZero)]);
  }
  // Each line of a comment on this question can be used again.
  view.reused ??= [];
  const used = new Set(view.units.flatMap((each) => (each === unit && isTyping() ? [] : lines(each.comment))));
  view.reused = [...new Set([...view.reused.filter((line) => used.has(line)), ...used])];
  fill($("#reused"), view.reused.map((line, n) =>
    choice(COMMENT_KEYS[n], line, "", lines(unit.comment).includes(line), () => reuse(line))));
}

const isTyping = () => document.activeElement === $("#comment");

// Buttons that stay are kept, or a save that ends in the middle of a click would swallow it.
function fill(parent, buttons) {
  const old = [...parent.children];
  if (old.length !== buttons.length || old.some((b, n) => b.innerHTML !== buttons[n].innerHTML)) {
    return parent.replaceChildren(...buttons);
  }
  old.forEach((b, n) => Object.assign(b, { ariaPressed: buttons[n].ariaPressed, onclick: buttons[n].onclick }));
}

function choice(key, text, points, isOn, onclick) {
  const made = element("button", { className: "item", ariaPressed: isOn, onclick }, element("span", {}, text), element("b", {}, points));
  if (key) {
    made.prepend(element("kbd", {}, key));
    made.dataset.key = key;
  }
  return made;
}

function change(what) {
  if (what.items) unit.items = what.items;
  save(unit, what, showMark);
  showMark();
}

const toggle = (id) => change({ items: toggled(unit.items, id) });

function giveZero() {
  unit.points = 0;
  change({ items: [], points: "0" });
}

function reuse(line) {
  $("#comment").value = toggled(lines(unit.comment), line).join("\n");
  comment(unit, $("#comment").value);
  showMark();
}

function showEditor() {
  const rows = [...view.rubric, { id: "", text: "", points: "" }].map((item) => {
    const text = element("textarea", { value: item.text, ariaLabel: "Item", placeholder: item.id ? "Removed" : "A new item" });
    const points = element("input", { value: item.points, ariaLabel: "Its points" });
    const what = view.tab;
    const onchange = () => {
      if (!item.id && !(text.value.trim() && points.value)) return;
      const edit = { what, text: text.value, points: points.value };
      enqueue(async () => {
        const { id, changed } = await ask("edit_item", { ...edit, id: item.id });
        item.id = id;
        if (changed) tell(`Marks that changed with it: ${changed}.`);
        dispatchEvent(new Event("outdated"));
      });
    };
    return element("div", { className: "item", onchange }, text, points);
  });
  const help = "New points change every mark that used the item. Points below 0 take off. To remove an item, empty its text.";
  $("#rubric").replaceChildren(...rows, element("p", { className: "faint" }, help));
}

function move(step) {
  const next = view.units[view.units.indexOf(unit) + step];
  if (next) go(linkTo(next));
  else if (step > 0) nextUnmarked();
}

function nextUnmarked() {
  const at = view.units.indexOf(unit);
  const next = [...view.units.slice(at + 1), ...view.units.slice(0, at)].find(isOpen);
  if (next) return go(linkTo(next));
  const later = view.tabs[view.tabs.findIndex((tab) => tab.id === view.tab) + 1];
  if (later) go(`#${later.id}`);
  $("#update").click();
}

$("#previous").onclick = () => move(-1);
$("#next").onclick = () => move(1);
$("#keep").onclick = () => change({ points: $("#points").value });
$("#points").onchange = () => change({ points: $("#points").value });
$("#comment").oninput = () => comment(unit, $("#comment").value);
$("#edit").onclick = () => {
  isEditing = !isEditing;
  if (isEditing) showEditor();
  else dispatchEvent(new Event("outdated"));
  showMark();
};

// After a click, Enter must move on, and not press the same button again.
addEventListener("click", (event) => event.detail && event.target.closest("button, a, summary, #hide")?.blur());

addEventListener("keydown", (event) => {
  if ($("#question").hidden || !unit || event.ctrlKey || event.metaKey || event.altKey || event.isComposing) return;
  const { key, target } = event;
  if (target.matches("textarea, input")) {
    if (key !== "Escape" && (key !== "Enter" || event.shiftKey)) return;
    event.preventDefault();
    target.blur();
    if (key === "Enter" && target.matches("#comment, #points")) move(1);
    return;
  }
  if (key === "Enter" && target.matches("button, a, summary")) return;
  const actions = {
    Enter: () => move(1),
    ArrowRight: () => move(1),
    ArrowLeft: () => move(-1),
    n: nextUnmarked,
    c: () => $("#comment").focus(),
    p: () => { $("#points").focus(); $("#points").select(); },
    o: () => go(`#overrides/${unit.students[0]}`),
  };
  const action = actions[key] ?? $(`[data-key="${CSS.escape(key)}"]`)?.onclick;
  if (action) {
    event.preventDefault();
    if (!event.repeat || key.startsWith("Arrow")) action();
  }
});
