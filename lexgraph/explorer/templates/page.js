"use strict";

const all = (selector, within = document) => [...within.querySelectorAll(selector)];

// Slow sections come one at a time, from the top, so that a click is never queued behind them.
async function fillSections() {
  for (const waiting of all("[data-from]")) {
    try {
      waiting.outerHTML = await (await fetch(waiting.dataset.from)).text();
    } catch {
      waiting.textContent = "The explorer does not answer. Start it again with “lexgraph explore”, and reload.";
    }
  }
  document.body.classList.add("drawn");
}

function suggest(input) {
  const list = input.form.querySelector(".suggestions");
  let latest;
  input.oninput = async () => {
    const url = (latest = new URL(input.dataset.suggestions, location));
    url.searchParams.set("text", input.value);
    const found = input.value.trim() ? await fetch(url).catch(() => null) : null;
    const html = found?.ok ? await found.text() : "";
    if (url === latest) list.innerHTML = html.trim();
  };
  input.form.onkeydown = (event) => {
    const stops = [input, ...all("a", list)];
    const step = { ArrowDown: 1, ArrowUp: -1 }[event.key];
    if (event.key === "Escape") list.innerHTML = "";
    if (!step) return;
    stops.at((stops.indexOf(event.target) + step) % stops.length).focus();
    event.preventDefault();
  };
  // Safari gives a clicked link no focus, so the list would close before the click.
  list.onmousedown = (event) => event.preventDefault();
}

function findSenses(input) {
  const section = input.closest("section");
  const senses = all(".sense", section);
  function find() {
    const terms = input.value.toLowerCase().split(/\s+/).filter(Boolean);
    const found = senses.filter((sense) => terms.every((term) => sense.textContent.toLowerCase().includes(term)));
    for (const item of all(".tree li", section)) item.hidden = terms.length > 0;
    for (const sense of senses) sense.classList.remove("found");
    for (const sense of terms.length ? found : []) {
      sense.classList.add("found");
      for (let item = sense.closest("li"); item; item = item.parentElement.closest("li")) {
        item.hidden = false;
        item.parentElement.closest("details")?.toggleAttribute("open", true);
      }
    }
    section.querySelector("output").value = terms.length ? `${found.length} of ${senses.length} senses` : "";
  }
  input.oninput = find;
  // After Back, the browser refills the box once the page is shown.
  addEventListener("pageshow", () => setTimeout(find));
  for (const button of all("[data-unfold]", section)) {
    button.onclick = () => {
      input.value = "";
      find();
      for (const branch of all(".tree details", section)) branch.open = button.dataset.unfold === "true";
    };
  }
}

document.addEventListener("click", ({ target }) => {
  if (!target.matches(".copy")) return;
  const text = target.previousElementSibling;
  getSelection().selectAllChildren(text);
  // Where the clipboard is closed to the page, the selection is left for the reader to copy.
  navigator.clipboard?.writeText(text.textContent).then(() => (target.textContent = "Copied"), () => {});
});

all("[data-suggestions]").forEach(suggest);
all(".find").forEach(findSenses);
fillSections();
