// The page also goes to its student, who has no class report to go back to.
document.querySelector("#back").hidden = location.search !== "?staff";

// A link to a cause unfolds it.
function unfold() {
  document.getElementById(location.hash.slice(1))?.closest("details")?.setAttribute("open", "");
}
addEventListener("hashchange", unfold);
addEventListener("click", () => event.target.closest("a") && setTimeout(unfold));
unfold();
