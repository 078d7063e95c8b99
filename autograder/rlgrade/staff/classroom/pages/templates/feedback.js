// The page also goes to its student, who has no class report to go back to.
document.querySelector("#back").hidden = location.search !== "?staff";

// A link to a cause unfolds it.
function unfold() {
  document.getElementById(location.hash.slice(1))?.closest("details")?.setAttribute("open", "");
}
addEventListener("hashchange", unfold);
addEventListener("click", () => event.target.closest("a") && setTimeout(unfold));
unfold();

for (const fold of document.querySelectorAll(".pdf")) {
  const frame = fold.querySelector("iframe");
  fold.addEventListener("toggle", () => (frame.src = frame.dataset.src), { once: true });
}
