const table = document.querySelector("#students table");
const headers = [...table.tHead.rows[0].cells];
const rows = [...table.tBodies[0].rows];
const collator = new Intl.Collator(undefined, { numeric: true });

headers.forEach((header, column) => {
  header.querySelector("button")?.addEventListener("click", () => {
    const sign = header.getAttribute("aria-sort") === "ascending" ? -1 : 1;
    headers.forEach((other) => other.removeAttribute("aria-sort"));
    header.setAttribute("aria-sort", sign > 0 ? "ascending" : "descending");
    const text = (row) => row.cells[column].textContent.trim();
    const compare = header.classList.contains("n")
      ? (a, b) => Number(a || -1) - Number(b || -1)
      : collator.compare;
    rows.sort((a, b) => sign * compare(text(a), text(b)));
    table.tBodies[0].replaceChildren(...rows);
  });
});

document.querySelector("#students input").addEventListener("input", (event) => {
  const fold = (text) => text.normalize("NFKC").toLowerCase();
  const wanted = fold(event.target.value);
  rows.forEach((row) => (row.hidden = !fold(row.dataset.search).includes(wanted)));
});
