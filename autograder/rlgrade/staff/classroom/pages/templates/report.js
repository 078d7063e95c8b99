const table = document.querySelector("#students table");
const search = document.querySelector("#students input");
const headers = [...table.tHead.rows[0].cells];
const rows = [...table.tBodies[0].rows];
const collator = new Intl.Collator("en", { numeric: true });

// Accents come off by themselves. These letters have none to take off.
const PLAIN = { ł: "l", ø: "o", đ: "d", ð: "d", ı: "i", ß: "ss", æ: "ae", œ: "oe", þ: "th" };
const fold = (text) =>
  text.normalize("NFKD").toLowerCase().replace(/[\p{M}'’]/gu, "").replace(/./gu, (c) => PLAIN[c] ?? c);
const names = new Map(rows.map((row) => [row, fold(row.dataset.names)]));

// The view is kept for this tab, so that it is the same on coming back from a student's page.
const view = { column: 0, sign: 1, filter: "" };
try {
  Object.assign(view, JSON.parse(sessionStorage.getItem(location.pathname)));
} catch {} // a browser may refuse storage
addEventListener("pagehide", () => {
  try {
    sessionStorage.setItem(location.pathname, JSON.stringify(view));
  } catch {}
});

function sort() {
  const header = headers[view.column];
  headers.forEach((other) => other.removeAttribute("aria-sort"));
  header.setAttribute("aria-sort", view.sign > 0 ? "ascending" : "descending");
  const text = (row, column) => row.cells[column].textContent.trim();
  const compare = header.classList.contains("n")
    ? (a, b) => parseFloat(a || -1) - parseFloat(b || -1)
    : collator.compare;
  rows.sort(
    (a, b) =>
      view.sign * compare(text(a, view.column), text(b, view.column)) ||
      collator.compare(text(a, 0), text(b, 0)),
  );
  table.tBodies[0].replaceChildren();
  table.tBodies[0].append(...rows);
}

// Any part of a name will do. A tag must be whole, or "late" would find "accumulate".
function filter() {
  const wanted = fold(view.filter).split(/[\s,;"“”]+/).filter(Boolean);
  for (const row of rows) {
    const tags = fold(row.dataset.tags).split(" ");
    row.hidden = !wanted.every((word) => names.get(row).includes(word) || tags.includes(word));
  }
  const count = rows.filter((row) => !row.hidden).length;
  document.querySelector("#students output").textContent = count
    ? `${count} of ${rows.length} students`
    : `No student matches “${view.filter}”.`;
}

headers.forEach((header, column) => {
  header.querySelector("button")?.addEventListener("click", () => {
    view.sign = view.column === column ? -view.sign : 1;
    view.column = column;
    sort();
  });
});
search.addEventListener("input", () => {
  view.filter = search.value;
  filter();
});
if (!headers[view.column]) view.column = 0;
search.value = view.filter;
sort();
filter();
