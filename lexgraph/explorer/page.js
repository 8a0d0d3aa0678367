"use strict";

const ROW = 23;

function draw(section, { data, layout }) {
  const config = {
    responsive: true,
    displaylogo: false,
    modeBarButtons: [["toImage"]],
    toImageButtonOptions: { format: "svg", filename: section.id },
  };
  return Plotly.react(section.querySelector(".plot"), data, structuredClone(layout), config);
}

function slider(section, { decades, figures }) {
  const input = section.querySelector("input");
  input.oninput = () => {
    section.querySelector("output").value = input.ariaValueText = decades[input.value];
    return draw(section, figures[input.value]);
  };
  return input.oninput();
}

// Nodes come depth first, so a parent always stands before its children.
async function tree(section, { figure, nodes, rows }) {
  const search = section.querySelector("input");
  for (const node of nodes) Object.assign(node, { above: nodes[node.parent], below: 0, children: 0 });
  for (const node of nodes.toReversed().filter((node) => node.above)) {
    node.above.below += node.below + 1;
    node.above.children += 1;
  }

  function visible() {
    const wanted = search.value.trim().toLowerCase();
    for (const node of nodes) {
      node.found = wanted && node.words.toLowerCase().includes(wanted);
      node.shown = wanted ? node.found : !node.above || (node.above.shown && node.above.open);
    }
    for (const node of nodes.toReversed()) if (node.shown && node.above) node.above.shown = true;
    return nodes.filter((node) => node.shown);
  }

  let shown;
  function redraw() {
    shown = visible();
    shown.forEach((node, row) => (node.row = row));
    const joined = shown.filter((node) => node.above);
    const isFolded = (node) => node.below && !node.open && !search.value.trim();
    const branches = {
      x: joined.flatMap((node) => [node.above.year, node.above.year, node.year, null]),
      y: joined.flatMap((node) => [node.above.row, node.row, node.row, null]),
    };
    const knots = {
      x: shown.map((node) => node.year),
      y: shown.map((node) => node.row),
      text: shown.map((node) => {
        const label = node.found ? `<b>${node.label}</b>` : node.label;
        return isFolded(node) ? ` ${label}  <b>+${node.below}</b>` : ` ${label}`;
      }),
      hovertext: shown.map((node) => node.hover),
      marker: {
        size: shown.map((node) => (isFolded(node) ? 14 : 9)),
        color: shown.map((node) => (node.current ? node.colour : "white")),
        opacity: 1,
        line: { color: shown.map((node) => node.colour), width: 2 },
      },
    };
    const count = Math.max(shown.length, 2);
    const height = ROW * count + 100;
    section.querySelector("output").value = `${shown.length} of ${nodes.length} shown`;
    section.querySelector(".plot").style.height = `${height}px`;
    return draw(section, {
      data: [{ ...figure.data[0], ...branches }, { ...figure.data[1], ...knots }],
      layout: { ...figure.layout, height, yaxis: { ...figure.layout.yaxis, range: [count - 0.4, -0.7] } },
    });
  }

  function openAll(open) {
    search.value = "";
    for (const node of nodes) node.open = open;
    redraw();
  }

  // A large tree starts with its weightiest branches open, as many as fit.
  let room = rows - nodes.filter((node) => !node.above).length;
  for (const node of nodes.toSorted((a, b) => b.below - a.below)) {
    node.open = (!node.above || node.above.open) && node.children <= room;
    if (node.open) room -= node.children;
  }
  section.querySelector(".unfold").onclick = () => openAll(true);
  section.querySelector(".fold").onclick = () => openAll(false);
  search.oninput = redraw;
  (await redraw()).on("plotly_click", ({ points }) => {
    const node = shown[points[0].pointIndex];
    node.open = !node.open;
    redraw();
  });
}

for (const button of document.querySelectorAll(".copy")) {
  button.onclick = () => {
    const queries = button.closest("details").querySelector("pre");
    getSelection().selectAllChildren(queries);
    // Where the clipboard is closed to the page, the selection is left for the reader to copy.
    navigator.clipboard?.writeText(queries.textContent).then(() => (button.textContent = "Copied"), () => {});
  };
}

const charts = JSON.parse(document.getElementById("figures").textContent);
Promise.all(
  [...document.querySelectorAll("section")].map((section) => {
    const chart = charts[section.id];
    if (chart.nodes) return tree(section, chart);
    return chart.decades?.length > 1 ? slider(section, chart) : draw(section, chart.figure);
  }),
).then(() => document.body.classList.add("drawn"));
