// What is shown and what is followed, and the clicks and keys that change them. The address holds both.

const part = (id) => document.getElementById(id);
const all = (selector) => [...document.querySelectorAll(selector)];
let shown;
// The identity that was clicked, and its trail.
let followed;

function show(index) {
  shown = Math.max(0, Math.min(index, stages.length - 1));
  const compares = part("compare").checked;
  part("listing").replaceChildren(drawListing(shown, compares));
  part("graph").replaceChildren(drawGraph(stages[shown], compares));
  all("#stages button").forEach((button, position) => button.setAttribute("aria-current", position === shown));
  part("stages").children[shown].scrollIntoView({ block: "nearest" });
  follow(followed?.id);
  const first = document.querySelector(".line.followed") ?? document.querySelector("main :is(.added, .changed, .removed, .remark)");
  first?.scrollIntoView({ block: "center" });
  reveal(first?.closest("section")?.dataset.block ?? stages[shown].blocks[0].name, "#graph");
}

function follow(id) {
  followed = id === undefined ? undefined : { id, trail: trail(id) };
  history.replaceState(null, "", followed ? `#${shown},${id}` : `#${shown}`);
  // In the stage that replaces a value, both it and its replacement are marked.
  const ids = followed ? [followed.trail[shown - 1]?.id ?? id, followed.trail[shown].id] : [];
  markNames(ids.map((id) => page.names[id]));
  for (const line of all(".line")) line.classList.toggle("followed", ids.includes(Number(line.dataset.id)));
  const blocks = new Set(all(".line.followed, main .name.marked").map((found) => found.closest("section")?.dataset.block));
  for (const node of all(".node")) node.classList.toggle("followed", blocks.has(node.dataset.block));
  part("trail").replaceChildren(...drawTrail());
}

function markNames(names) {
  for (const name of all("main .name")) name.classList.toggle("marked", names.includes(name.dataset.name));
}

function reveal(block, within) {
  const found = all(`${within} [data-block]`).find((candidate) => candidate.dataset.block === block);
  found?.scrollIntoView({ block: within === "main" ? "start" : "center", inline: within === "main" ? "start" : "center" });
}

function stageButton(index, ...children) {
  const button = element("button", "", element("span", "pass", stages[index].name), ...children);
  button.addEventListener("click", () => show(index));
  return button;
}

function drawTrail() {
  if (!followed) return [element("p", "hint", "Click a value or an instruction to follow it. ← and → change the pass.")];
  const steps = followed.trail.flatMap(({ events, remarks }, index) => {
    const parts = [...events.map((text) => element("code", "", text)), ...remarks.map((text) => element("i", "", text))];
    const button = stageButton(index, element("span", "events", ...parts));
    button.setAttribute("aria-current", index === shown);
    return parts.length > 0 ? [button] : [];
  });
  return [element("h2", "", `Following ${page.names[followed.id] ?? "an instruction"}`), ...steps];
}

function clickListing({ target }) {
  const { name } = target.dataset;
  const id = target.closest(".line")?.dataset.id;
  if (stages[shown].blocks.some((block) => block.name === name)) {
    reveal(name, "main");
    reveal(name, "#graph");
  } else if (identities.has(name)) follow(identities.get(name));
  else if (name) markNames([name]);
  else if (getSelection().isCollapsed) follow(id && Number(id));
}

function openAddress() {
  const [, index = 0, id] = location.hash.match(/^#(\d+)(?:,(\d+))?$/) ?? [];
  followed = { id: id && Number(id) };
  show(Number(index));
}

document.title = `${page.name} - Landfall`;
part("name").textContent = page.name;
stages.forEach((stage, index) => {
  const { added, changed, removed } = stage.counts;
  const counts = [["added", "+", added], ["changed", "~", changed], ["removed", "−", removed], ["remarks", "※", stage.remarks.length]];
  const marks = counts.filter(([, , count]) => count > 0).map(([kind, sign, count]) => titled(element("span", kind, sign + count), kind));
  part("stages").append(stageButton(index, ...marks));
});
part("listing").addEventListener("click", clickListing);
part("graph").addEventListener("click", ({ target }) => reveal(target.closest(".node")?.dataset.block, "main"));
part("compare").addEventListener("change", () => show(shown));
addEventListener("hashchange", openAddress);
addEventListener("keydown", (event) => {
  const step = { ArrowLeft: -1, ArrowRight: 1 }[event.key];
  if (event.key === "Escape") follow(undefined);
  if (!step || event.altKey || event.metaKey || event.ctrlKey) return;
  event.preventDefault();
  show(shown + step);
});
openAddress();
