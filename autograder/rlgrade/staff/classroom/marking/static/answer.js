// One student's answer, and their files. The server has cleaned all HTML that is used here.
import { $, ask, element, hide, post, tell } from "./common.js";

const KEPT = 20; // answers in memory, since pictures can be large
const fetched = new Map();
let shown, pdfs = [];

const keyOf = (unit) => [unit.students[0], unit.what, unit.work, hide()].join();

export function prefetch(unit) {
  const key = keyOf(unit);
  if (!fetched.has(key)) {
    const answer = ask("answer", { student: unit.students[0], what: unit.what, hide: hide() });
    answer.catch(() => fetched.delete(key));
    fetched.set(key, answer);
    if (fetched.size > KEPT) fetched.delete(fetched.keys().next().value);
  }
  return fetched.get(key);
}

export async function showAnswer(unit) {
  const key = keyOf(unit) + unit.names;
  if (shown === key) return;
  shown = key;
  pdfs.splice(0).forEach(URL.revokeObjectURL);
  $("#answer").replaceChildren();
  let parts;
  try {
    parts = unit.blank ? [note(`Nothing was written by: ${unit.names.join(", ")}.`)] : await written(unit);
  } catch (error) {
    parts = [element("p", { className: "notice" }, error.message)];
  }
  if (shown === key) $("#answer").replaceChildren(...parts);
}

const note = (text) => element("p", { className: "faint" }, text);

function writing(html) {
  const made = element("div", { className: "writing own", innerHTML: html });
  for (const link of made.querySelectorAll("a")) link.target = "_blank";
  return made;
}

async function written(unit) {
  const { html, files } = await prefetch(unit);
  const first = html ? writing(html) : note("No answer was found under this question. It may be in a file below.");
  return [first, ...files.map((file) => fileView(unit.students[0], file, !html && file.may_hold_answers))];
}

// Only a PDF is ever given a type, so no file can become a page of this site.
function fileView(student, file, open) {
  const bytes = async () => (await post("file", { student, number: file.number })).blob();
  const failed = (error) => tell(error.message, true);
  async function download() {
    const href = URL.createObjectURL(await bytes());
    element("a", { href, download: file.name.split("/").pop() }).click();
    setTimeout(() => URL.revokeObjectURL(href), 60_000);
  }
  async function unfold() {
    if (/\.pdf$/i.test(file.name)) {
      pdfs.push(URL.createObjectURL(new Blob([await bytes()], { type: "application/pdf" })));
      view.append(element("iframe", { title: file.name, src: `${pdfs.at(-1)}#navpanes=0&view=FitH` }));
    } else if (/\.html?$/i.test(file.name)) {
      view.append(element("iframe", { title: file.name, sandbox: "", srcdoc: await (await bytes()).text() }));
    } else if (file.html) {
      view.append(writing(file.html));
    }
  }
  const button = element("button", { className: "quiet", onclick: () => download().catch(failed) }, "Download");
  const summary = element("summary", {}, element("bdi", {}, file.name), " ", button);
  if (file.may_hold_answers) summary.append(element("span", { className: "faint" }, " may hold answers"));
  const view = element("details", { open }, summary, ...file.notices.map(note));
  view.addEventListener("toggle", () => unfold().catch(failed), { once: true });
  return view;
}
