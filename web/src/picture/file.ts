// Opens a file that the user has given, or says why it cannot be opened.

import { inspect, isPdf, isText } from "./formats.js";
import { Photo } from "./photo.js";

const MOST_MEGABYTES = { picture: 256, text: 1 };

/** Throws if a picture of this size is not wanted. */
type Admit = (width: number, height: number) => void;

function checkLength(file: Blob, kind: keyof typeof MOST_MEGABYTES): void {
  if (file.size <= MOST_MEGABYTES[kind] * 2 ** 20) return;
  throw new Error(`this file is too large; a ${kind} may have ${MOST_MEGABYTES[kind]} MB`);
}

/** Its picture or its text. An error's message is a clause for the user. */
export async function open(file: Blob, admit: Admit): Promise<Photo | string> {
  checkLength(file, "picture");
  const buffer = await file.arrayBuffer().catch(() => null);
  if (!buffer)
    throw new Error("this cannot be opened; it may be a folder, or a file that has moved");
  const bytes = new Uint8Array(buffer);
  const [known, isPicture] = [inspect(bytes), file.type.startsWith("image/")];
  if (bytes.length === 0) throw new Error("this file is empty; save or download it again");
  if (isPdf(bytes)) {
    throw new Error(
      "this is a PDF, which boardcut does not read; take a screenshot of the board, or save its page as a PNG",
    );
  }
  if (!known && !isPicture && isText(bytes)) {
    checkLength(file, "text");
    return file.text();
  }
  const fault = known
    ? `this ${known.format} is damaged or cut short; save or download it again`
    : isPicture
      ? "this picture is damaged, or is of a kind that this browser cannot open; save it as a PNG or a JPEG"
      : "this file is no picture and no text; take a screenshot of the board, or copy its cells and paste them";
  if (known) admit(known.width, known.height);
  const isDamaged = known?.isWhole() === false;
  const bitmap = isDamaged ? null : await createImageBitmap(new Blob([buffer])).catch(() => null);
  if (!bitmap) throw new Error(fault);
  try {
    admit(bitmap.width, bitmap.height);
    return new Photo(bitmap);
  } finally {
    bitmap.close();
  }
}
