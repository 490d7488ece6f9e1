// Draws the control flow of a stage.

const NODE_HEIGHT = 24;
const CHARACTER_WIDTH = 7.25;
const LONGEST_LABEL = 18;

const hues = new Map();

// A funclet keeps its colour from stage to stage.
function paintFunclet(target, stage, block) {
  if (block.funclet === undefined) return;
  const first = stage.blocks[block.funclet];
  const key = first?.id ?? first?.name;
  if (first && !hues.has(key)) hues.set(key, (275 + 137.5 * hues.size) % 360);
  target.classList.add(first ? "in-funclet" : "in-several");
  if (first) target.style.setProperty("--hue", hues.get(key));
}

function shape(tag, attributes, ...children) {
  const made = document.createElementNS("http://www.w3.org/2000/svg", tag);
  for (const [name, value] of Object.entries(attributes)) made.setAttribute(name, value);
  made.append(...children);
  return made;
}

function drawGraph(stage, compares) {
  const nodes = stage.blocks.map((block) => {
    const name = block.name.length > LONGEST_LABEL ? `${block.name.slice(0, LONGEST_LABEL - 1)}…` : block.name;
    const label = block.endless || block.lines.some((line) => line.exit) ? `${name} ↯` : name;
    return { block, label, width: label.length * CHARACTER_WIDTH + 18 };
  });
  const edges = nodes.flatMap((from) =>
    [...new Map(from.block.edges)].map(([position, unwinds]) => ({ from, to: nodes[position], unwinds })),
  );
  const items = layOut(nodes, edges);
  const left = items.reduce((least, item) => Math.min(least, item.x - item.width / 2), Infinity) - 10;
  const width = items.reduce((most, item) => Math.max(most, item.x + item.width / 2), -Infinity) + 28 - left;
  const height = items.reduce((most, item) => Math.max(most, item.y), 0) + LAYER_HEIGHT / 2;

  const arrow = { id: "arrow", viewBox: "0 0 8 8", refX: 7, refY: 4, markerWidth: 6, markerHeight: 6 };
  const marker = shape("marker", { ...arrow, orient: "auto-start-reverse" }, shape("path", { d: "M0 0L8 4L0 8z" }));
  const picture = shape("svg", { viewBox: `${left} 0 ${width} ${height}`, width }, marker);
  // It shrinks to fit only so far, and then scrolls.
  picture.style.minWidth = `${width * 0.6}px`;
  for (const edge of edges) picture.append(drawEdge(edge));
  for (const node of nodes) picture.append(drawNode(stage, node, compares));
  return picture;
}

function drawNode(stage, { block, label, x, y, width }, compares) {
  const box = shape("rect", { x: x - width / 2, y: y - NODE_HEIGHT / 2, width, height: NODE_HEIGHT, rx: 5 });
  const title = shape("title", {}, `${block.name}: ${block.lines.length} instructions`);
  const node = shape("g", { class: "node", "data-block": block.name }, title, box, shape("text", { x, y }, label));
  node.classList.toggle("changed", compares && block.lines.some((line) => stage.changes.has(line.id)));
  paintFunclet(node, stage, block);
  return node;
}

function drawEdge({ from, path, back, unwinds }) {
  const attributes = { class: `edge${back ? " back" : ""}${unwinds ? " unwinds" : ""}` };
  attributes[path && back ? "marker-start" : "marker-end"] = "url(#arrow)";
  if (!path) return shape("path", { ...attributes, d: `M${from.x + from.width / 2} ${from.y + 6}c24 12 24 -24 0 -12` });
  // An edge meets a node on the side that it comes from, and a loop's edge stays clear of the one that it answers.
  const port = (item, other) => {
    const reach = Math.max(item.width / 2 - 6, 0);
    return item.x + Math.max(-reach, Math.min(reach, (other.x - item.x) / 4 + (back ? 10 : 0)));
  };
  const hops = path.slice(1).map((bottom, index) => {
    const top = path[index];
    const [x1, y1, x2, y2] = [port(top, bottom), top.y + NODE_HEIGHT / 2, port(bottom, top), bottom.y - NODE_HEIGHT / 2];
    return `${index === 0 ? "M" : "L"}${x1} ${y1}C${x1} ${(y1 + y2) / 2} ${x2} ${(y1 + y2) / 2} ${x2} ${y2}`;
  });
  return shape("path", { ...attributes, d: hops.join("") });
}
