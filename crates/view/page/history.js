// The stages, what each changed, and the life of a value through them. Nothing here draws.

const page = JSON.parse(document.getElementById("data").textContent);
const stages = page.stages;
const meanings = new Map(page.meanings);
const identities = new Map(page.names.map((name, id) => [name, id]));

for (const stage of stages) {
  stage.replaced = new Map(stage.replaced.map(([id, text, other]) => [id, { text, id: other }]));
  for (const block of stage.blocks) block.lines = block.lines.map((position) => page.lines[position]);
}
stages.forEach((stage, index) => compare(stage, stage.machine ? undefined : stages[index - 1]));

// Gives a stage `changes`, by identity, and `counts` of each kind. Machine code is compared with nothing.
function compare(stage, previous) {
  stage.changes = new Map();
  stage.counts = { added: 0, changed: 0, removed: 0 };
  if (!previous) return;
  const note = (id, change) => {
    stage.changes.set(id, change);
    stage.counts[change.kind] += 1;
  };
  const old = new Map(previous.blocks.flatMap((block) => block.lines.map((line) => [line.id, { line, block }])));
  const blocks = new Set(stage.blocks.map((block) => block.id));
  const oldBlocks = new Set(previous.blocks.map((block) => block.id));
  for (const block of stage.blocks) {
    for (const line of block.lines) {
      const before = old.get(line.id);
      old.delete(line.id);
      // Merging two blocks, or splitting one, moves nothing.
      const moved = before && before.block.id !== block.id && blocks.has(before.block.id) && oldBlocks.has(block.id);
      if (!before) note(line.id, { kind: "added" });
      else if (moved || before.line.text !== line.text) {
        note(line.id, { kind: "changed", was: before.line.text, from: moved ? before.block.name : undefined });
      }
    }
  }
  for (const id of old.keys()) note(id, { kind: "removed" });
}

// `now`, with the removed items of `before` put back after those that they followed.
function withRemoved(now, before, isRemoved) {
  const present = new Set(now.map((item) => item.id));
  const following = new Map([[undefined, []]]);
  let anchor;
  for (const item of before) {
    if (present.has(item.id)) following.set((anchor = item.id), []);
    else if (isRemoved(item)) following.get(anchor).push(item);
  }
  return following.get(undefined).concat(now.flatMap((item) => [item, ...(following.get(item.id) ?? [])]));
}

// The blocks of a stage, with what it removed still among them.
function blocksWithRemoved(index) {
  const stage = stages[index];
  if (index === 0 || stage.machine) return stage.blocks;
  const isRemoved = (line) => stage.changes.get(line.id)?.kind === "removed";
  const old = new Map(stages[index - 1].blocks.map((block) => [block.id, block.lines]));
  const present = new Set(stage.blocks);
  return withRemoved(stage.blocks, stages[index - 1].blocks, (block) => block.lines.some(isRemoved)).map((block) =>
    present.has(block)
      ? { ...block, lines: withRemoved(block.lines, old.get(block.id) ?? [], isRemoved) }
      : { name: block.name, id: block.id, removed: true, lines: block.lines.filter(isRemoved) },
  );
}

function linesOf(stage, id) {
  return stage.blocks.flatMap((block) => block.lines.filter((line) => line.id === id));
}

// For each stage, the value that stands for `id` after it, and what it did to that value.
function trail(id) {
  return stages.map((stage, index) => {
    const change = stage.changes.get(id);
    const replacement = stage.replaced.get(id);
    const texts = linesOf(stage, id).map((line) => line.text);
    const remarks = stage.remarks.filter(([about]) => about === id).map(([, text]) => text);
    let events = [];
    if (replacement) events = [`replaced by ${replacement.text}`];
    else if (change?.kind === "removed") events = ["removed"];
    else if (change?.from) events = [`moved from ${change.from}`, ...texts];
    else if (change || index === 0 || stage.machine) events = texts;
    id = replacement?.id ?? id;
    return { id, events, remarks };
  });
}
