import assert from "node:assert/strict";
import { buffer } from "node:stream/consumers";
import { gzipSync } from "node:zlib";
import { viewing } from "./suite.js";

const POST = `Re: Thread for your finds
I came across this one:

Code: Select all

#N <img src=x onerror="document.title='run'">
#C <b>bold</b> &amp; plain
x = 3, y = 3, rule = B36/S23
bo$2bo$3o!

And a block:
x = 2, y = 2
2o$2o!
`;

async function drop({ page }, name, content) {
  const dataTransfer = await page.evaluateHandle(
    ([name, bytes]) => {
      const data = new DataTransfer();
      data.items.add(new File([new Uint8Array(bytes)], name));
      return data;
    },
    [name, [...Buffer.from(content)]],
  );
  await page.locator("canvas").dispatchEvent("drop", { dataTransfer });
}

viewing(["pulsar"], "a pasted post is opened, and its words stay text", async (viewer) => {
  await viewer.paste(POST);
  await viewer.shows("population", "5");
  await viewer.shows("rule", "B36/S23");
  await viewer.says(/several patterns/);
  await viewer.shows("name", /^<img src=x/);
  await viewer.keys("a");
  await viewer.says(/<b>bold<\/b> &amp; plain/, "dialog[open]");
  assert.equal(await viewer.page.locator("img, pre b").count(), 0);
  await viewer.keys("Escape");
  await viewer.answer("o", { "RLE, a forum post": POST, "Which pattern": "2" });
  await viewer.shows("population", "4");
});

viewing([], "a dropped file is opened, and a dropped rule is used", async (viewer) => {
  await drop(viewer, "blinker.rle.gz", gzipSync("x = 3, y = 1\n3o!"));
  await viewer.shows("population", "3");
  const table = "n_states: 2\nneighborhood: vonNeumann\nsymmetries: rotate4\n0,1,0,0,0,1\n";
  await drop(viewer, "Grow.rule", `@RULE Grow\n@TABLE\n${table}`);
  await viewer.shows("rule", "Grow");
  await viewer.keys("n");
  await viewer.shows("population", "11");
});

viewing(["glider"], "bad input shows its error, and loses nothing", async (viewer) => {
  await viewer.paste("x = 3, y = 3\nbo$2b%o$3o!");
  await viewer.says(/The pasted text: line 2: .*%/);
  await drop(viewer, "broken.mc", "[M2]\n4 9 9 9 9\n");
  await viewer.says(/broken\.mc: line 2/i);
  for (const [key, label, text, error] of [
    ["R", "Rule", "B9/S23", /B9/],
    ["g", "Generation", "soon", /Generation: expected a whole number/],
    ["S", "Milliseconds", "1e9", /Delay: the most is 60,000/],
    ["x", "Live cells", "1e12", /do not fit/],
  ]) {
    await viewer.submit(key, { [label]: text });
    await viewer.says(error, "dialog[open] .error");
    assert.equal(
      await viewer.page.locator("dialog[open] form").getByLabel(label).inputValue(),
      text,
    );
    await viewer.click("Cancel");
  }
  await viewer.page.locator("canvas").focus();
  await viewer.has("1,0 2,1 0,2 1,2 2,2");
});

viewing(["glider"], "it saves every format and picture", async (viewer) => {
  const starts = { rle: "#", mc: "[M2]", cells: "!", lif: "#Life 1.05", life: "#Life 1.06" };
  Object.assign(starts, {
    apg: "xq4_153",
    json: "[",
    csv: "0,1,0",
    png: "\x89PNG",
    svg: "<svg",
    gif: "GIF89a",
  });
  const offered = viewer.page.locator("[name=extension] option");
  assert.deepEqual(
    await offered.evaluateAll((all) => all.map((it) => it.value)),
    Object.keys(starts),
  );
  for (const [extension, start] of Object.entries(starts)) {
    const [name, bytes] = await viewer.save(extension, buffer);
    assert.deepEqual(
      [name, bytes.toString("latin1", 0, start.length)],
      [`glider.${extension}`, start],
    );
  }
});

viewing([], "leaving asks about unsaved edits, and a reload keeps all", async (viewer) => {
  const asked = [];
  viewer.page.on("dialog", (dialog) => {
    asked.push(dialog.type());
    dialog.accept();
  });
  await viewer.dragCells([0, 0], [2, 0]);
  await viewer.keys("n", "-");
  await viewer.shows("scale", "16:1");
  await viewer.page.reload();
  await viewer.shows("generation", "1");
  await viewer.shows("scale", "16:1");
  await viewer.has("1,-1 1,0 1,1");
  await viewer.page.getByText("edited", { exact: true }).waitFor({ state: "hidden" });
  await viewer.page.reload();
  await viewer.shows("population", "3");
  await viewer.keys("u");
  await viewer.shows("population", "0");
  assert.deepEqual(asked, ["beforeunload"]);
});

viewing(["--rule", "B34/S34:T999"], "a file that takes too long is cancelled", async (viewer) => {
  await viewer.answer("x");
  await viewer.answer("S", { "Generations in a step": "1e12" });
  await viewer.keys("s");
  await viewer.page.getByRole("combobox", { name: "Format" }).selectOption("gif");
  await viewer.click("Save");
  await viewer.click("Cancel");
  await viewer.keys("c");
  await viewer.shows("population", "0");
});
