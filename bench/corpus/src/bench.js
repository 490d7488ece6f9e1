const lines = [];
let state = 1;
const random = bound => (state = (Math.imul(state, 1103515245) + 12345) >>> 0) % 65521 % bound;
const hash = text => [...text].reduce((sum, letter) => (Math.imul(sum, 31) + letter.codePointAt(0)) >>> 0, 7);
const report = (name, value) => lines.push(`${name}: ${hash(String(value))} ${String(value).slice(0, 40)}`);

class Tree {
  constructor(depth) { this.children = depth ? [new Tree(depth - 1), new Tree(depth - 1)] : []; }
  *walk() { yield this; for (const child of this.children) yield* child.walk(); }
}
report("generators", [...new Tree(13).walk()].length);

const word = () => String.fromCharCode(...Array.from({ length: 2 + random(5) }, () => 97 + random(9)));
const words = Array.from({ length: 30000 }, word);
const counts = new Map();
for (const each of words) counts.set(each, (counts.get(each) ?? 0) + 1);
report("sorting", [...counts].sort((a, b) => b[1] - a[1] || (a[0] < b[0] ? -1 : 1)));
report("patterns", words.join(" ").replace(/\b(\w)(\w*?)\1\b/g, (all, end, middle) => middle.toUpperCase() + end));
report("unicode", "Straße ǅ İstanbul ﬁn Å".normalize("NFKD").toUpperCase().match(/\p{Lu}+/gu));

const records = words.slice(0, 8000).map((name, id) => ({ id, name, weight: random(1e4) / 7, tags: [id % 3 == 0, null] }));
report("json", JSON.stringify(JSON.parse(JSON.stringify(records))));

let factorial = 1n;
for (let n = 2n; n < 3000n; n++) factorial *= n;
report("integers", factorial / 3n ** 1000n % (1n << 4000n));

const heat = new Float64Array(1000).map(() => random(100));
for (let step = 0; step < 1500; step++)
  for (let i = 1; i < heat.length - 1; i++) heat[i] += (heat[i - 1] - 2 * heat[i] + heat[i + 1]) / 4;
report("floats", [heat[500].toFixed(12), Math.sqrt(heat[7]).toString(3), new Float32Array(heat)[9], Math.round(-heat[3])]);

let caught = 0;
for (let i = 0; i < 20000; i++) try { if (i % 3) null.field; } catch ({ message }) { caught += message.length; }
report("exceptions", caught);

lines.join("\n");
