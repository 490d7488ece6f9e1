// What the scripts here can do with a page, and see on it. They use only what a user could. The title tells the result.

const failures = [];
const report = (failure) => (document.title = [...failures, failure].join("\n"));
addEventListener("error", (event) => report(event.message));
const finish = () => (document.title = failures.join("\n") || "passed");

const find = (selector, text = "") =>
  [...document.querySelectorAll(selector)].filter((found) => found.textContent.includes(text));
const texts = (selector) => find(selector).map((found) => found.textContent);
const style = (found, property) => getComputedStyle(found).getPropertyValue(property);
const press = (key) => dispatchEvent(new KeyboardEvent("keydown", { key }));

function one(selector, text) {
  const [first] = find(selector, text);
  if (!first) throw new Error(`there is no ${selector} with ${text}, only ${texts(selector).join(" | ")}`);
  return first;
}

function click(selector, text) {
  one(selector, text).dispatchEvent(new MouseEvent("click", { bubbles: true }));
}

function expect(what, actual, expected) {
  const [left, right] = [actual, expected].map((value) => JSON.stringify(value));
  if (left !== right) failures.push(`${what}: ${left}, and not ${right}`);
}
