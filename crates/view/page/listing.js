// Draws the instructions of a stage. Text from the module only ever becomes a text node or an attribute's value.

const TOKEN = /[%@]?"[^"]*"|[%@!#]?[-\w$.]+|\s+|[^]/g;
const MACHINE_NAME = /^([bv]\d+|slot\d+|xmm\d+|r\d+[bwdl]?|[re]?([abcd]x|[sd]i|[sb]p))$/;

function element(tag, className, ...children) {
  const made = document.createElement(tag);
  if (className) made.className = className;
  made.append(...children);
  return made;
}

function titled(target, title) {
  target.title = title;
  return target;
}

function drawToken(text) {
  if (identities.has(text) || MACHINE_NAME.test(text)) {
    const name = element("span", "name", text);
    name.dataset.name = text;
    return name;
  }
  if (meanings.has(text)) return titled(element("span", "meaning", text), meanings.get(text));
  return text[0] === "@" ? element("span", "global", text) : text;
}

function drawTokens(tag, tokens) {
  const made = element(tag);
  for (const token of tokens) made.append(drawToken(token));
  made.normalize();
  return made;
}

// The text, with the words that differ from those of `was` marked: one by one if they are as many, or else as a run.
function drawText(text, was = text) {
  const [now, old] = [text, was].map((line) => line.match(TOKEN) ?? []);
  if (was === text) return drawTokens("code", now);
  const made = element("code");
  const edit = (removed, added) => made.append(drawTokens("del", removed), drawTokens("ins", added));
  if (now.length === old.length) {
    now.forEach((token, index) => (token === old[index] ? made.append(drawToken(token)) : edit([old[index]], [token])));
    return made;
  }
  const shortest = Math.min(now.length, old.length);
  let [start, end] = [0, 0];
  while (start < shortest && now[start] === old[start]) start++;
  while (start + end < shortest && now.at(-1 - end) === old.at(-1 - end)) end++;
  made.append(drawTokens("span", now.slice(0, start)));
  edit(old.slice(start, old.length - end), now.slice(start, now.length - end));
  made.append(drawTokens("span", now.slice(now.length - end)));
  return made;
}

function drawDepth(line, deepest) {
  const cell = element("span", "depth");
  if (!line.depth) return cell;
  const bar = element("b", "bar");
  bar.style.width = `${(2.2 * Math.abs(line.depth)) / deepest}em`;
  cell.append(String(line.depth), bar);
  const areas = line.areas?.map((id) => page.names[id]).join(", ");
  return titled(cell, areas ? `Open argument areas: ${areas}` : `${line.depth} bytes below the frame`);
}

function drawEncoding([offset, bytes]) {
  const hex = (number, digits) => number.toString(16).padStart(digits, "0");
  return element("span", "encoding", `${hex(offset, 4)}  ${bytes.map((byte) => hex(byte, 2)).join("")}`);
}

function drawLine(stage, line, { change, remarks = [], deepest }) {
  const row = element("div", `line ${change?.kind ?? ""}`);
  if (line.id !== undefined) row.dataset.id = line.id;
  if (deepest > 0) row.append(drawDepth(line, deepest));
  row.append(line.exit ? titled(element("b", "exit", "↯"), `An implicit exit: it ${line.exit}`) : element("b"));
  if (line.encoding) row.append(drawEncoding(line.encoding));
  const body = element("div", "body", drawText(line.text, change?.was));
  const replacement = change && stage.replaced.get(line.id);
  if (replacement) body.append(element("span", "note", "→ ", drawToken(replacement.text)));
  if (change?.from) body.append(element("span", "note", "moved from ", drawToken(change.from)));
  if (line.roots) {
    const roots = line.roots.flatMap((root) => [" ", drawToken(root)]);
    body.append(element("span", "roots", roots.length > 0 ? "GC roots:" : "no GC roots", ...roots));
  }
  for (const remark of remarks) body.append(element("div", "remark", remark));
  row.append(body);
  return row;
}

function drawLabel(stage, block) {
  const label = element("h2", "", drawToken(block.name));
  const note = (...parts) => label.append(element("span", "note", ...parts));
  if (stage.machine && block.id !== undefined) note(page.names[block.id]);
  if (block.funclet === "several") note("in several funclets");
  else if (block.funclet !== undefined) note("in the funclet of ", drawToken(stage.blocks[block.funclet].name));
  if (block.endless) note(element("b", "exit", "↯"), " this loop is not known to end");
  return label;
}

function drawListing(index, compares) {
  const stage = stages[index];
  const blocks = compares ? blocksWithRemoved(index) : stage.blocks;
  const lines = blocks.flatMap((block) => block.lines);
  const deepest = lines.reduce((most, line) => Math.max(most, Math.abs(line.depth ?? 0)), 0);
  const shown = new Set(lines.map((line) => line.id));
  const remarks = new Map([[null, []]]);
  for (const [id, text] of stage.remarks) {
    const key = shown.has(id) ? id : null;
    remarks.set(key, [...(remarks.get(key) ?? []), text]);
  }

  const was = compares && !stage.machine ? stages[index - 1]?.header : undefined;
  const listing = element("div", "", element("div", "header", drawText(stage.header, was)));
  for (const remark of remarks.get(null)) listing.append(element("div", "remark", remark));
  for (const block of blocks) {
    const section = element("section", block.removed ? "removed" : "", drawLabel(stage, block));
    section.dataset.block = block.name;
    paintFunclet(section, stage, block);
    for (const line of block.lines) {
      const change = compares ? stage.changes.get(line.id) : undefined;
      section.append(drawLine(stage, line, { change, remarks: remarks.get(line.id), deepest }));
    }
    listing.append(section);
  }
  if (page.ending && index === stages.length - 1) listing.append(element("p", "ending", page.ending));
  return listing;
}
