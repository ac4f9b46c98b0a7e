// A test that gets a viewer of its own. The tests of a file share one browser.

import { after, test } from "node:test";
import { launch, Viewer } from "./rig.js";

const browser = await launch();
after(() => browser.close());

export function viewing(args, name, body, options) {
  test(name, { timeout: 120_000 }, async () => {
    const viewer = await Viewer.open(browser, args, options);
    try {
      await body(viewer);
    } finally {
      await viewer.close();
    }
  });
}
