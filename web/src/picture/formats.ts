// What a file is, by its bytes. A browser tells the size of a picture only after decoding it, and
// may fill in the rest of one that is cut short, which would hide a part of the board.

/** A PNG or a JPEG. The size is 0 by 0 if the file does not get as far as giving it. */
export interface Inspection {
  format: "PNG" | "JPEG";
  width: number;
  height: number;
  isWhole: () => boolean;
}

const CRC_TABLE = Int32Array.from({ length: 256 }, (_, value) => {
  for (let bit = 0; bit < 8; bit++) value = (value >>> 1) ^ (value & 1 ? 0xedb88320 : 0);
  return value;
});

function spells(bytes: Uint8Array, word: string, place = 0): boolean {
  return String.fromCharCode(...bytes.subarray(place, place + word.length)) === word;
}

export function isPdf(bytes: Uint8Array): boolean {
  return spells(bytes, "%PDF-");
}

export function isText(bytes: Uint8Array): boolean {
  return bytes.subarray(0, 1024).every((byte) => byte >= "\t".charCodeAt(0));
}

export function inspect(bytes: Uint8Array): Inspection | null {
  const view = new DataView(bytes.buffer, bytes.byteOffset, bytes.length);
  if (spells(bytes, "\x89PNG")) return png(bytes, view);
  return spells(bytes, "\xff\xd8\xff") ? jpeg(bytes, view) : null;
}

function checksum(bytes: Uint8Array): number {
  return ~bytes.reduce((crc, byte) => (CRC_TABLE[(crc ^ byte) & 255] ?? 0) ^ (crc >>> 8), -1);
}

/** After a signature of 8 bytes, each chunk has a length, a name, its data and a checksum. */
function png(bytes: Uint8Array, view: DataView): Inspection {
  const hasSize = bytes.length >= 24 && spells(bytes, "IHDR", 12);
  const [width, height] = hasSize ? [view.getUint32(16), view.getUint32(20)] : [0, 0];
  function isWhole(): boolean {
    for (let place = 8; place + 12 <= bytes.length;) {
      if (spells(bytes, "IEND", place + 4)) return true;
      const end = place + 8 + view.getUint32(place);
      if (end + 4 > bytes.length) return false;
      if (view.getInt32(end) !== checksum(bytes.subarray(place + 4, end))) return false;
      place = end + 4;
    }
    return false;
  }
  return { format: "PNG", width, height, isWhole };
}

/** Each marker is 0xff and a code. Most start a segment, which may hold a thumbnail's markers. */
function jpeg(bytes: Uint8Array, view: DataView): Inspection {
  const END = 0xd9;
  const startsSegment = (code: number): boolean =>
    code >= 0xc0 && code < 0xff && (code < 0xd0 || code > END);
  const givesSize = (code: number): boolean => code < 0xd0 && ![0xc4, 0xc8, 0xcc].includes(code);
  let [width, height, place] = [0, 0, 0];
  for (; place >= 0 && bytes[place + 1] !== END; place = bytes.indexOf(0xff, place + 1)) {
    const code = bytes[place + 1] ?? 0;
    if (!startsSegment(code) || place + 9 > bytes.length) continue;
    if (givesSize(code)) [height, width] = [view.getUint16(place + 5), view.getUint16(place + 7)];
    place += 1 + view.getUint16(place + 2);
  }
  return { format: "JPEG", width, height, isWhole: () => place >= 0 };
}
