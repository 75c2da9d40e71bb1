// An editable grid of text cells. Gradio runs this once per grid, with `element`, `props`, `trigger` and `watch` in
// scope. Cells only ever become the values of inputs, never markup.

const SHOWN_ROWS = 100;
const root = element.querySelector(".grid");
const fixedHeader = root.dataset.fixed === "true";
let lines; // The header, then the rows.

function load() {
  lines = [props.value.header, ...props.value.rows].map((line) => [...line]);
  if (lines.length === 1) lines.push(blankRow());
  draw();
}

function publish() {
  const [header, ...rows] = lines.map((line) => [...line]);
  props.value = { header, rows };
  trigger("input");
}

function change(edit, row, column = 0) {
  edit();
  if (!lines[0].length) lines.forEach((line) => line.push(""));
  if (lines.length === 1) lines.push(blankRow());
  draw();
  publish();
  focus(row, column);
}

function blankRow() {
  return lines[0].map(() => "");
}

function focus(row, column) {
  root.querySelector(`input[data-at="${row},${column}"]`)?.focus();
}

function make(tag, properties = {}, ...children) {
  const node = Object.assign(document.createElement(tag), properties);
  node.append(...children);
  return node;
}

function button(label, onclick) {
  return make("button", { type: "button", onclick }, label);
}

function remover(title, edit) {
  return Object.assign(button("×", () => change(edit)), { title, ariaLabel: title, className: "remove", tabIndex: -1 });
}

function cell(row, column, size) {
  const input = make("input", { value: lines[row][column], size, spellcheck: false, autocapitalize: "off" });
  input.dataset.at = `${row},${column}`;
  input.ariaLabel = row ? `${lines[0][column] || "Cell"}, row ${row}` : `Header ${column + 1}`;
  input.placeholder = row ? "" : "header";
  input.oninput = () => {
    lines[row][column] = input.value;
    publish();
  };
  input.onkeydown = (event) => {
    if (event.isComposing) return;
    if (event.key === "Enter" && row === lines.length - 1) change(() => lines.push(blankRow()), row + 1);
    else if (event.key === "Enter" || event.key === "ArrowDown") focus(row + 1, column);
    else if (event.key === "ArrowUp") focus(row - 1, column);
  };
  input.onpaste = (event) => {
    const text = event.clipboardData.getData("text/plain").replace(/\r\n?/g, "\n").replace(/\n$/, "");
    if (!/[\t\n]/.test(text)) return;
    event.preventDefault();
    change(() => paste(spreadsheetCells(text), row, column), row, column);
  };
  return input;
}

// Spreadsheets copy cells between tabs, and quote those that hold a tab or a line break.
function spreadsheetCells(text) {
  const rows = [[]];
  for (const [, quoted, bare, end] of `${text}\n`.matchAll(/(?:"((?:[^"]|"")*)"|([^\t\n]*))([\t\n])/gy)) {
    rows.at(-1).push(bare ?? (/[\t\n]|""/.test(quoted) ? quoted.replaceAll('""', '"') : `"${quoted}"`));
    if (end === "\n") rows.push([]);
  }
  return rows.slice(0, -1);
}

function paste(rows, top, left) {
  if (top === 0 && left === 0) lines = [[]]; // At the first header, a paste is a whole new table.
  const needed = rows.reduce((most, row) => Math.max(most, left + row.length), lines[0].length);
  const width = fixedHeader ? lines[0].length : needed;
  while (lines.length < top + rows.length) lines.push([]);
  for (const line of lines) while (line.length < width) line.push("");
  rows.forEach((row, i) => {
    // What does not fit stays in sight, in the last column.
    const last = width - left - 1;
    const fitted = row.length > last + 1 ? [...row.slice(0, last), row.slice(last).join(" ")] : row;
    lines[top + i].splice(left, fitted.length, ...fitted);
  });
}

function headerCell(column, size) {
  if (fixedHeader) return make("th", {}, make("span", {}, lines[0][column]));
  const remove = remover(`Remove column ${column + 1}`, () => lines.forEach((line) => line.splice(column, 1)));
  return make("th", {}, make("div", {}, cell(0, column, size), remove));
}

function draw() {
  const shown = lines.slice(0, SHOWN_ROWS + 1);
  const longest = (column) => Math.max(...shown.map((line) => line[column].length));
  const sizes = lines[0].map((_, column) => Math.min(28, Math.max(4, longest(column) - 1)));
  const head = make("tr", {}, ...sizes.map((size, column) => headerCell(column, size)), make("th"));
  const body = shown.slice(1).map((_, i) => {
    const cells = sizes.map((size, column) => make("td", {}, cell(i + 1, column, size)));
    return make("tr", {}, ...cells, make("td", {}, remover(`Remove row ${i + 1}`, () => lines.splice(i + 1, 1))));
  });
  const tools = [button("+ Row", () => change(() => lines.push(blankRow()), lines.length))];
  if (!fixedHeader) {
    tools.push(button("+ Column", () => change(() => lines.forEach((line) => line.push("")), 0, lines[0].length)));
  }
  tools.push(button("Clear", () => change(() => (lines = [fixedHeader ? lines[0] : ["", "", ""]]), +fixedHeader)));
  if (shown.length < lines.length) tools.push(make("span", {}, `Showing ${SHOWN_ROWS} of ${lines.length - 1} rows`));
  const table = make("table", {}, make("thead", {}, head), make("tbody", {}, ...body));
  root.replaceChildren(make("div", { className: "sheet" }, table), make("div", { className: "tools" }, ...tools));
}

load();
watch("value", load);
