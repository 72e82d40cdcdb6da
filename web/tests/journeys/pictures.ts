import assert from "node:assert/strict";

import { PITCH, type Upload, choose, drawing, give } from "../camera.js";
import { BOTH, PHONE, journey } from "../support.js";
import type { Visitor } from "../visitor.js";

const L = ["##..", "##..", "####", "####"];
/** As the editor shows it, within a margin. */
const L_SHOWN = "nnnnnn nccnnn nccnnn nccccn nccccn nnnnnn";
const READ = "The picture was read as";

/** Whether the middle of each cell is white in the picture under the editor: 'n' if so, or 'c'. */
function underlay({ page }: Visitor): Promise<string> {
  return page.evaluate(async () => {
    const rows = [...document.querySelectorAll("[role=row]")].map((row) => [...row.children]);
    const image = new Image();
    image.src = document.querySelector(".board image")?.getAttribute("href") ?? "";
    await image.decode();
    const pen = document.createElement("canvas").getContext("2d") as CanvasRenderingContext2D;
    pen.drawImage(image, 0, 0, 9 * (rows[0]?.length ?? 0), 9 * rows.length);
    const reds = rows.map((row, y) =>
      row.map((_, x) => pen.getImageData(9 * x + 4, 9 * y + 4, 1, 1).data[0] ?? 0),
    );
    return reds.map((row) => row.map((red) => (red > 220 ? "n" : "c")).join("")).join(" ");
  });
}

/** Drags a corner to a point of the picture, in cells from the board's top left. */
async function drag(
  user: Visitor,
  corner: string,
  to: number[],
  by: "mouse" | "finger",
): Promise<void> {
  const handle = await user.control(`${corner} corner`);
  const [x = 0, y = 0, u = 0, v = 0] = await handle.evaluate(
    (it, [across = 0, down = 0]) => {
      const picture = document.querySelector(".corners svg") as SVGSVGElement;
      picture.scrollIntoView({ block: "center" });
      const end = new DOMPoint(across, down).matrixTransform(picture.getScreenCTM() ?? undefined);
      const { x, y, width, height } = it.getBoundingClientRect();
      return [x + width / 2, y + height / 2, end.x, end.y].map(Math.round);
    },
    to.map((it) => (it + 1) * PITCH),
  );
  if (by === "finger") {
    const finger = await user.page.touchscreen.touchStart(x, y);
    // A browser passes over the first few pixels of a touch.
    await finger.move(x + 30, y + 30);
    await finger.move(u, v);
    await finger.end();
  } else {
    await user.page.mouse.move(x, y);
    await user.page.mouse.down();
    await user.page.mouse.move(u, v);
    await user.page.mouse.up();
  }
}

journey(
  "a picture is chosen, lies under the board, and is mended",
  "#split",
  async (user) => {
    await choose(user, await drawing(user, L, { type: "image/jpeg", slant: 0.1 }), READ);
    await user.seeBoard(L_SHOWN);
    await user.seeWays(1);
    assert.equal(await underlay(user), L_SHOWN);
    await user.drag([1, 2]);
    await user.see("has 13 cells");
    await user.click("Show more");
    await user.seeBoard("n{8} nncn{5} nnccn{4} nnccn{4} nnccccnn nnccccnn n{8} n{8}");
    assert.match(await underlay(user), /^n{8} n{8} nnccn{4} nnccn{4} nnccccnn nnccccnn n{8} n{8}$/);
    await user.drag([2, 3]);
    await user.click("Remove the picture");
    await user.seeBoard("ccnn ccnn cccc cccc");
    await user.seeAddress(/^#split\?board=(%23|%0A|\.)+$/);
    await user.click("Undo");
    await user.see(READ);
  },
  { makes: BOTH },
);

journey(
  "a picture is pasted or dropped anywhere, and text stays text",
  "#",
  async (user) => {
    const [plain, marked] = [await drawing(user, L), await drawing(user, ["o###", "####", "###o"])];
    await give(user, "paste", plain);
    await user.seeBoard(L_SHOWN);
    await give(user, "drop", marked);
    await user.seeBoard("nnnnnn nmcccn nccccn ncccmn nnnnnn");
    await give(user, "drop", { name: "a.txt", type: "text/plain", bytes: Buffer.from("##\n#.") });
    await user.seeBoard("cc cn");
    await user.click("Type or paste a board", "The board as text");
    assert.equal(await give(user, "paste", plain, "1\t1"), false);
  },
  { makes: BOTH },
);

journey(
  "a reading in doubt has no answer and no link until it is confirmed",
  "#split",
  async (user) => {
    await give(user, "drop", await drawing(user, ["##..", "##..", "###?", "####"]));
    await user.see("cannot be read with certainty");
    await user.see("row 3, column 4");
    await user.page.waitForSelector('[aria-label^="Row 4, column 5:"][aria-label$="in doubt"]');
    await user.page.waitForSelector(".ring");
    await user.touch([[4, 5]]);
    await user.seeBoard(L_SHOWN);
    await user.see("The answer waits until you have checked the board.");
    await user.seeAddress(/^#split\?board=$/);
    await user.audit();
    await user.click("The board is right");
    await user.seeWays(1);
    await user.seeAddress(/board=%23/);
  },
  { screen: PHONE },
);

journey(
  "corners are placed where no grid is found, or where it is wrong",
  "#split",
  async (user) => {
    await give(user, "drop", await drawing(user, ["....", "...."]));
    await user.see("No grid of cells was found");
    await user.see("The answer waits until you have placed the corners.");
    await give(user, "drop", await drawing(user, L));
    await user.seeBoard(L_SHOWN);
    await user.click("Place the corners");
    await drag(user, "Top left", [5, 5], "mouse");
    await user.click("Read these squares");
    await user.see("These corners make no rectangle");
    await user.click("Undo", "Undo");
    await drag(user, "Top left", [0, 2], "finger");
    await drag(user, "Top right", [4, 1.4], "mouse");
    await (await user.control("Top right corner")).focus();
    await user.press(...new Array<string>(4).fill("Shift+ArrowDown"));
    await user.fill("Rows", "2");
    await user.click("Read these squares");
    await user.seeBoard("nnnnnn nccccn nccccn nnnnnn");
    assert.equal(await underlay(user), "nccnnn nccccn nccccn nnnnnn");
  },
  { screen: PHONE, makes: BOTH },
);

journey(
  "a file that cannot be read is refused, with the reason",
  "#split?board=2x2",
  async (user) => {
    const [png, jpeg] = [await drawing(user, L), await drawing(user, L, { type: "image/jpeg" })];
    const [huge, spoilt] = [Buffer.from(png.bytes), Buffer.from(png.bytes)];
    for (const place of [16, 20]) huge.writeUInt32BE(8000, place);
    spoilt.fill(7, spoilt.length - 60, spoilt.length - 50);
    const cases: [Upload, string][] = [
      [{ ...png, bytes: png.bytes.subarray(0, -100) }, "This PNG is damaged"],
      [{ ...jpeg, bytes: jpeg.bytes.subarray(0, -100) }, "This JPEG is damaged"],
      [{ ...png, bytes: spoilt }, "This PNG is damaged"],
      [{ ...png, bytes: huge }, "8000x8000, and the limit is 50 million pixels"],
      [{ ...png, bytes: Buffer.from("%PDF-1.7\n") }, "This is a PDF"],
      [{ ...png, bytes: Buffer.from("##\n##") }, "This picture is damaged"],
      [{ name: "a.zip", type: "", bytes: Buffer.from("PK\x03\x04") }, "no picture and no text"],
    ];
    for (const [upload, words] of cases) {
      await give(user, "drop", upload);
      await user.see(words);
    }
    await user.seeBoard("cc cc");
    await user.click("Equal sums of the numbers in each piece");
    await give(user, "drop", png);
    await user.see("The numbers in a picture are not read");
  },
  { makes: BOTH },
);
