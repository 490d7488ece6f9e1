// Lays out a graph in layers: every edge but a loop's goes down, and a long edge keeps a lane in each layer it passes.

const LAYER_HEIGHT = 58;
const NODE_GAP = 14;
const SWEEPS = 4;
// With more lanes than this, long edges are drawn straight, so that a huge function still opens at once.
const MOST_LANES = 20000;

// Gives each node, which has a `width`, an `x` and a `y` for its centre. Gives each edge, which has `from` and `to`,
// a `path` of the nodes and lanes that it passes from top to bottom, and says whether it goes `back`.
function layOut(nodes, edges) {
  assignLayers(nodes, edges);
  const layers = [];
  const place = (item) => {
    Object.assign(item, { above: [], below: [], y: (item.layer + 0.5) * LAYER_HEIGHT });
    (layers[item.layer] ??= []).push(item);
    return item;
  };
  nodes.forEach(place);
  const lanes = edges.reduce((sum, edge) => sum + Math.abs(edge.to.layer - edge.from.layer), 0);
  for (const edge of edges.filter((edge) => edge.from !== edge.to)) {
    const [top, bottom] = edge.back ? [edge.to, edge.from] : [edge.from, edge.to];
    edge.path = [top];
    for (let layer = top.layer + 1; layer < bottom.layer && lanes <= MOST_LANES; layer++) {
      edge.path.push(place({ layer, width: 0 }));
    }
    edge.path.push(bottom);
    edge.path.slice(1).forEach((item, index) => {
      item.above.push(edge.path[index]);
      edge.path[index].below.push(item);
    });
  }
  layers.forEach((layer) => spread(layer, layer.map(() => 0)));
  for (let sweep = 0; sweep < SWEEPS; sweep++) {
    layers.forEach((layer) => align(layer, (item) => item.above));
    layers.toReversed().forEach((layer) => align(layer, (item) => item.below));
  }
  layers.forEach((layer) => align(layer, (item) => item.above.concat(item.below)));
  return layers.flat();
}

// A node's layer is the length of the longest path to it that closes no loop.
function assignLayers(nodes, edges) {
  const leaving = new Map(nodes.map((node) => [node, []]));
  for (const edge of edges) leaving.get(edge.from).push(edge);
  const [open, postorder] = [new Set(), []];
  for (const root of nodes) {
    const stack = [];
    const enter = (node) => {
      node.layer = 0;
      open.add(node);
      stack.push([node, leaving.get(node).values()]);
    };
    if (root.layer === undefined) enter(root);
    while (stack.length > 0) {
      const [node, rest] = stack.at(-1);
      const edge = rest.next().value;
      if (!edge) {
        open.delete(node);
        postorder.push(stack.pop()[0]);
      } else if (open.has(edge.to)) edge.back = true;
      else if (edge.to.layer === undefined) enter(edge.to);
    }
  }
  for (const edge of postorder.reverse().flatMap((node) => leaving.get(node))) {
    if (!edge.back) edge.to.layer = Math.max(edge.to.layer, edge.from.layer + 1);
  }
}

// Orders a layer by where the neighbours of its items are, and moves each towards them.
function align(layer, neighbours) {
  for (const item of layer) {
    const others = neighbours(item);
    item.wish = others.length > 0 ? others.reduce((sum, other) => sum + other.x, 0) / others.length : item.x;
  }
  layer.sort((a, b) => a.wish - b.wish);
  spread(layer, layer.map((item) => item.wish));
}

// The positions nearest to the wishes that keep the order and the gaps. Items that would overlap move as one group.
function spread(layer, wishes) {
  const [offsets, groups] = [[], []];
  layer.forEach((item, index) => {
    offsets.push(index === 0 ? 0 : offsets[index - 1] + (layer[index - 1].width + item.width) / 2 + NODE_GAP);
    let group = { sum: wishes[index] - offsets[index], count: 1 };
    while (groups.length > 0 && groups.at(-1).sum / groups.at(-1).count > group.sum / group.count) {
      const last = groups.pop();
      group = { sum: last.sum + group.sum, count: last.count + group.count };
    }
    groups.push(group);
  });
  const origins = groups.flatMap((group) => Array(group.count).fill(group.sum / group.count));
  layer.forEach((item, index) => (item.x = origins[index] + offsets[index]));
}
