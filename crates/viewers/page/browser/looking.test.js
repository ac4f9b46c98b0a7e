import assert from "node:assert/strict";
import { until } from "./rig.js";
import { viewing } from "./suite.js";

const [INK, DARK_INK] = ["16,20,28", "244,246,250"];

viewing(["glider"], "cells are squares, with or without a grid, light or dark", async (viewer) => {
  await viewer.paints(INK, 5 * 23 * 23);
  await viewer.click("Grid");
  await viewer.paints(INK, 5 * 24 * 24);
  await viewer.click("Menu");
  await viewer.click("Light or dark");
  await viewer.paints(DARK_INK, 5 * 24 * 24);
});

viewing([], "the mouse and the keys pan, and the wheel zooms about the pointer", async (viewer) => {
  const { mouse } = viewer.page;
  await mouse.move(...(await viewer.cell(3, -2)));
  await viewer.shows("cursor", /^x 3 +y -2$/);
  await mouse.wheel(0, 200);
  await viewer.shows("scale", "12:1");
  await mouse.move(...(await viewer.pixel(72 + 12, -48)));
  await viewer.shows("cursor", /^x 4 +y -2$/);
  await viewer.keys("1");
  await viewer.drag(await viewer.pixel(84, -48), await viewer.pixel(0, 0));
  await viewer.shows("cursor", /^x 4 +y -2$/);
  await viewer.keys("ArrowRight");
  await until(async () => {
    await mouse.move(...(await viewer.pixel(-80, 0)));
    return viewer.text("cursor");
  }, /^x 4 +y -2$/);
  await viewer.click("Zoom in");
  await viewer.shows("scale", "32:1");
});

viewing(
  [],
  "two fingers zoom and draw nothing, and one taps a cell",
  async (viewer) => {
    const input = await viewer.context.newCDPSession(viewer.page);
    const touch = async (type, ...offsets) => {
      const pixels = await Promise.all(offsets.map((dx) => viewer.pixel(dx, 0)));
      const touchPoints = pixels.map(([x, y], id) => ({ x, y, id }));
      await input.send("Input.dispatchTouchEvent", { type, touchPoints });
    };
    await touch("touchStart", -80);
    await touch("touchStart", -80, 80);
    await touch("touchMove", -40, 40);
    await touch("touchEnd");
    await viewer.shows("scale", "12:1");
    await viewer.page.touchscreen.tap(...(await viewer.pixel(24, 12)));
    await viewer.has("2,1");
    const { width } = await viewer.page.locator("footer").boundingBox();
    assert.equal(width, 360);
  },
  { hasTouch: true, viewport: { width: 360, height: 640 } },
);

viewing(
  ["glider"],
  "it fits and follows at any distance, and zooms out to 2^4096",
  async (viewer) => {
    await viewer.keys("#");
    await viewer.answer("g", { Generation: "1e100" });
    await viewer.page.getByText("out of sight").waitFor();
    await viewer.click("Fit");
    await viewer.paints(INK, 5 * 24 * 24);
    await viewer.click("Follow");
    await viewer.answer("g", { Generation: "1e200" });
    await viewer.shows("generation", "10^200");
    await viewer.paints(INK, 5 * 24 * 24);
    await viewer.answer("z", { "A pixel is": "4096" });
    await viewer.shows("scale", "1:2^4096");
    await viewer.paints(INK, 1);
  },
);

viewing([], "density shows as shades", async (viewer) => {
  await viewer.answer("x", { "Live cells": "1e6" });
  await viewer.shows("scale", "1:4");
  await until(async () => Object.keys(await viewer.colours()).length > 6, true);
});

viewing([], "each rule has its colours, and History its marks", async (viewer) => {
  await viewer.keys("#");
  await viewer.paste("x = 3, y = 1, rule = LifeHistory\nABD!");
  await viewer.shows("rule", /History/);
  for (const colour of ["0,255,0", "0,0,128", "255,0,0"]) await viewer.paints(colour, 24 * 24);
});

viewing(["glider"], "every control has a name, and Tab reaches it", async ({ page }) => {
  const names = [];
  await page.locator("#name").focus();
  for (const control of await page.locator("button:visible, canvas").all()) {
    assert.ok(await control.evaluate((it) => it.matches(":focus")), `after ${names}`);
    names.push(await control.evaluate((it) => it.ariaLabel ?? it.textContent.trim()));
    await page.keyboard.press("Tab");
  }
  assert.ok(names.length > 20 && names.every(Boolean), `${names}`);
});
