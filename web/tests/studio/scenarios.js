// What is tried in each browser.
/* global replay */
import assert from "node:assert/strict";
import { after, before, describe, test } from "node:test";
import { constants, deflateRawSync } from "node:zlib";

import { BROWSERS } from "./browsers.js";
import { exampleFile, HARD_LEVEL, linkOf, User } from "./user.js";

const PHONE = { width: 390, height: 800, hasTouch: true, isMobile: true };
const HOSTILE = "</script><img src=x onerror=alert(1)>";

/** Each piece is a mebibyte of zeros, and ends on a whole byte. */
function gigabyteLink() {
  const piece = deflateRawSync(Buffer.alloc(2 ** 20), { finishFlush: constants.Z_FULL_FLUSH });
  return `#play=${Buffer.concat([...Array(2 ** 10).fill(piece), deflateRawSync("")]).toString("base64url")}`;
}

export function tryIn(name) {
  let browser;

  /** Each has a browser's storage to itself. `another` opens a second tab. */
  function scenario(title, work, viewport) {
    test(title, async () => {
      const context = await browser.createBrowserContext();
      const user = await User.of(context, viewport);
      try {
        await work(user, () => User.of(context));
        assert.deepEqual(user.mishaps, []);
      } finally {
        await context.close();
      }
    });
  }

  describe(name, () => {
    before(async () => (browser = await BROWSERS[name]()));
    after(() => browser.close());

    scenario("a level is drawn, played, reloaded and shared", async (user, another) => {
      await user.visit();
      await user.press("New level");
      await user.sees(/7 ticks/);
      await user.draw("Wall", [[5, 0], [5, 6]]);
      await user.sees(/No solution/);
      await user.draw("Barrier", [[5, 3]]);
      await user.sees(/Barrier 0 needs a switch/);
      await user.draw("Switch", [[2, 2]]);
      await user.draw("Wire", [[2, 2], [5, 3]]);
      await user.sees(/9 ticks/);
      await user.sees(/Dead end/i, ".findings");
      const text = await user.text();

      await user.press("Play");
      await user.sees(/Tick 0\s+Par 9/);
      await user.keys("ArrowRight", "j", "h");
      await user.sees(/Hint: north/);
      await user.keys("ArrowUp", "ArrowDown", "ArrowDown", "z");
      await user.sees(/Tick 3/);
      await user.seesInk("body", [2, 3]);
      await user.seesInk("floor", [1, 2]);
      await user.page.reload();
      await user.sees(/Tick 3/);
      await user.keys(...Array(6).fill("ArrowRight"));
      await user.sees(/Won in 9 ticks/);

      await user.press("Share");
      const link = await (await user.until(() => document.querySelector("dialog input")?.value)).jsonValue();
      const visitor = await another();
      await visitor.page.goto(link);
      await visitor.sees(/Tick 0\s+Par 9/);
      await visitor.press("Draw");
      assert.equal(await visitor.text(), text);
      await visitor.draw("Wall", [[0, 0]]);
      await visitor.press("All levels");
      await visitor.sees(/Your levels(\s+Untitled\s+.+){2}/, ".shelf");
    });

    scenario("the text and the map are one level, with one history", async (user, another) => {
      await user.visit("#example=crate-and-plate.toml");
      await user.sees(/9 ticks/);
      const original = await user.text();
      await user.draw("Wall", [[8, 1], [8, 3]]);
      const drawn = await user.text();
      assert.equal(drawn, original.replace("#...#\n#.o..B.!.#\n#...p#...#", "#..##\n#.o..B.!##\n#...p#..##"));

      await user.press("Select");
      await user.drag([4, 3]);
      await user.sees(/Switch 0/, ".parts h2");
      await user.page.select(".parts select", "on");
      assert.equal(await user.text(), drawn.replace('"hold"', '"on"'));
      await user.click(".cm-line");
      await user.keys("End", "x");
      await user.sees(/Something to mend/);
      await user.sees(/Crate and plate"x/, ".cm-line:has(.cm-lintRange)");
      for (const label of ["Undo", "Undo", "Undo"]) await user.press(label);
      assert.equal(await user.text(), original);
      for (const label of ["Redo", "Redo", "Redo"]) await user.press(label);
      await user.page.reload();
      await user.sees(/Go to line 1/);
      await user.sees(/error on line 1\. The map comes back/, "#stage");
      await user.sees(/Crate and plate/, ".title");
      await user.sees(/Start/, ".palette");
      assert.equal(await user.page.$eval("#agent", (own) => own.checkVisibility()), false);

      // Two tabs that change one level each keep their own.
      const second = await another();
      await second.page.goto(user.page.url());
      await second.click(".cm-line");
      await second.keys("End", "Backspace");
      await second.sees(/ticks/);
      await user.page.bringToFront();
      await user.until(() => !Object.values(localStorage).join().includes('plate\\"x'));
      await user.click(".cm-line");
      await user.keys("End", "y");
      await user.sees(/Both are kept/, ".notice");
      await Promise.all([user.page.reload(), second.page.reload()]);
      await user.sees(/plate"xy/, ".cm-line");
      await second.page.bringToFront();
      await second.sees(/plate"$/, ".cm-line");
    });

    scenario("dropped files open, and are kept", async (user) => {
      await user.visit();
      await user.drop(exampleFile("maps/cave.tmx"));
      await user.sees(/11 ticks/);
      await user.seesInk("wall", [2, 0]);
      await user.page.evaluate(() => replay.pauseAt(2));
      await user.seesInk("body", [0, 2]);

      await user.drop(exampleFile("puzzles/rooms.xsb"));
      await user.press("Case 2: Round the corner");
      await user.sees(/25 ticks/);
      await user.press("Play");
      await user.sees(/Tick 0/);
      await user.keys("ArrowUp");
      await user.sees(/cannot be won/);

      await user.drop(exampleFile("maps/office.yaml"));
      await user.sees(/needs office\.pgm/);
      await user.drop(exampleFile("maps/office.pgm"));
      await user.sees(/needs a start/);
      assert.deepEqual(await user.textsOf(".cm-lintRange"), []);
      await user.draw("Start", [[1, 1]]);
      await user.draw("Goal", [[3, 1]]);
      await user.sees(/2 ticks/);
      await user.sees(/Kept in this browser/, ".title");
      await user.page.reload();
      await user.sees(/2 ticks/);
    });

    scenario("what a link holds is only text, and has a limit", async (user) => {
      await user.visit(linkOf(JSON.stringify({ name: HOSTILE, map: "@..!", item: [{ name: HOSTILE, at: [1, 0] }] })));
      await user.sees(/Tick 0/);
      await user.keys("ArrowRight");
      await user.sees(/onerror/, ".game .chip");
      await user.press("Draw");
      await user.press("Parts");
      assert.deepEqual(await user.textsOf(".title h1"), [HOSTILE]);
      assert.deepEqual(await user.textsOf("img[src=x]"), []);
      assert.equal(await user.page.evaluate(() => fetch("data:,").then(() => "fetched", () => "refused")), "refused");

      // Firefox has no room for the whole of such an address.
      await user.page.evaluate((end) => (location.hash = end), gigabyteLink().slice(0, name === "Firefox" ? 900_000 : Infinity));
      await user.sees(/link is refused/, ".notice");
      await user.sees(/Start here/, ".shelf");
      // Firefox may report the refused fetch as an error of the page.
      user.mishaps = user.mishaps.filter((mishap) => !/^Content-Security-Policy: .* at data:,/.test(mishap));
    });

    scenario("an answer is never shown for another drawing, and a hard search holds nothing up", async (user) => {
      await user.visit();
      await user.drop(["hard.toml", HARD_LEVEL]);
      await user.sees(/Searching|Looking for a faster/);
      await user.click(".cm-line");
      await user.page.keyboard.down("Control");
      await user.keys("a");
      await user.page.keyboard.up("Control");
      await user.page.keyboard.type("@......!");
      await user.sees(/7 ticks/);

      await user.page.evaluate(() => {
        globalThis.stale = [];
        const look = () => {
          const isWalled = document.querySelector(".cm-content").textContent.includes("#");
          const isSolved = document.querySelector(".status").dataset.kind === "solved" || replay.player.last > 0;
          if (isWalled && isSolved) globalThis.stale.push(document.querySelector(".status").textContent);
          requestAnimationFrame(look);
        };
        look();
      });
      await user.keys("Home", "ArrowRight", "#");
      await user.sees(/No solution/);
      assert.deepEqual(await user.page.evaluate(() => globalThis.stale), []);
    });

    // Only Chromium can be made to act as a phone, and the rest does not depend on the browser.
    if (name !== "Chromium") return;

    scenario("a phone draws and plays by touch", async (user) => {
      await user.visit("#example=easy.toml");
      await user.sees(/5 ticks/);
      await user.sees(/Tap a part/, ".brush-bar");
      const inSight = (tools) => tools.filter((own) => own.getBoundingClientRect().right <= innerWidth).map(({ textContent }) => textContent);
      assert.deepEqual(await user.page.$$eval(".tool", inSight), ["Select", "Erase", "Wall", "Floor", "Start", "Goal"]);
      await user.press("Wall");
      await user.swipe([0, 5], [1, 5]);
      await user.sees(/##CCC\./, ".cm-line");
      await user.press("Play");
      await user.sees(/Tick 0/);
      await user.swipe([2, 3], [0, 3]);
      await user.sees(/Tick 1/);
      await user.sees(/A.*\[0, 3\]/, "#rows");
      assert.equal(await user.page.evaluate(() => document.documentElement.scrollWidth), 390);
    }, PHONE);

    scenario("dead states are marked on request, and a long legend opens", async (user) => {
      await user.visit("#example=crate-and-plate.toml");
      await user.sees(/Dead end/i, ".findings");
      assert.doesNotMatch(String(await user.textsOf("#legend")), /dead states/);
      await user.press("Mark the dead states");
      await user.sees(/dead states/, "#legend");
      await user.press("More", ".legend");
      await user.sees(/Less/, ".legend");
      assert.ok(await user.page.$eval("#legend", (own) => own.lastChild.getBoundingClientRect().bottom <= own.getBoundingClientRect().bottom));
    }, PHONE);

    scenario("the level and its pictures are saved, and storage that is full is told of", async (user) => {
      await user.visit("#example=robot.toml");
      await user.sees(/7 ticks/);
      await user.page.evaluate(() => {
        const { createObjectURL } = URL;
        URL.createObjectURL = (blob) => createObjectURL((globalThis.saved = blob));
        HTMLAnchorElement.prototype.click = () => undefined;
      });
      for (const [label, beginning] of [["The level", "# Prog"], ["An animation, as GIF", "GIF89a"], ["A still, as SVG", "<svg"]]) {
        await user.press("Save");
        await user.press(label);
        await user.until(async (own) => (await globalThis.saved?.text())?.startsWith(own), beginning);
        assert.deepEqual(await user.textsOf(".notice"), []);
      }
      await user.page.evaluate(() => {
        Storage.prototype.setItem = () => {
          throw new DOMException("full", "QuotaExceededError");
        };
      });
      await user.draw("Wall", [[4, 1]]);
      await user.sees(/will not keep your work/, ".notice");
    });
  });
}
