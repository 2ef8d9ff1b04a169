// Helpers for the document. Names, values and reasons come from games and plugins. They are only ever set as
// textContent, so they cannot inject markup.

const byId = id => document.getElementById(id);
const count = value => value.toLocaleString('en');

function millis(value) {
  if (value === null) return 'not known';
  return value >= 1000 ? `${(value / 1000).toFixed(1)} s` : `${value.toFixed(value >= 100 ? 0 : value >= 20 ? 1 : 2)} ms`;
}

/** Leaves unchanged text alone, so that it can be selected. */
function setText(element, text) {
  if (element.textContent !== String(text)) element.textContent = text;
}

function add(parent, tag, properties) {
  return parent.appendChild(Object.assign(document.createElement(tag), properties));
}

/** Fills a cell with a line, and a smaller one below it. */
function setTwoLines(cell, first, second) {
  setText(cell.children[0] ?? add(cell, 'span'), first);
  setText(cell.children[1] ?? add(cell, 'small'), second);
}

/** Greys a button out. Unlike `disabled`, that lets it keep the focus. */
function setUseless(button, useless) {
  button.ariaDisabled = String(useless);
}

function onUse(button, action) {
  button.onclick = () => button.ariaDisabled !== 'true' && action();
}

/** Gives a parent one child for each item. The child of a key is reused, so that an open menu or the focus survives. */
function fillChildren(parent, tag, items, keyOf, fill) {
  const repeats = new Map();
  const keys = items.map(item => {
    const name = keyOf(item);
    repeats.set(name, (repeats.get(name) ?? 0) + 1);
    return `${repeats.get(name)} ${name}`;
  });
  const children = new Map([...parent.children].map(child => [child.key, child]));
  const wanted = new Set(keys);
  children.forEach((child, key) => wanted.has(key) || child.remove());
  keys.forEach((key, place) => {
    const child = children.get(key) ?? Object.assign(document.createElement(tag), { key });
    if (parent.children[place] !== child) parent.insertBefore(child, parent.children[place] ?? null);
    fill(items[place], child);
  });
}

/** `fill` gets an item and its row's cells, and returns their texts: undefined for a cell that it has filled itself. */
function fillTable(id, items, keyOf, fill) {
  const table = byId(id);
  fillChildren(table.tBodies[0], 'tr', items, keyOf, (item, row) => {
    while (row.cells.length < table.tHead.rows[0].cells.length) row.insertCell();
    fill(item, row.cells).forEach((text, column) => text !== undefined && setText(row.cells[column], text));
  });
}
