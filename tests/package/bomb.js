// A link that unpacks to gigabytes, framed here as docs/formats.md says, since the package would never write it.
import { constants, deflateRawSync, gzipSync } from "node:zlib";

const ALPHABET = "0123456789ABCDEFGHIJKLMNOPQRSTUVWXYZabcdefghijklmnopqrstuvwxyz";

const varint = (number) => (number < 128 ? [number] : [(number % 128) + 128, ...varint(number >> 7)]);

/** Whole blocks of 8 bytes, as 11 letters each. */
function base62(bytes) {
  let letters = "";
  for (let place = 0; place + 8 <= bytes.length; place += 8) {
    for (let [number, left] = [bytes.readBigUInt64LE(place), 11]; left--; number /= 62n) letters += ALPHABET[number % 62n];
  }
  return letters;
}

/** The fragment of a battle's link whose body is so many megabytes of zeros, from 20 to 1,400. */
export function bomb(megabytes) {
  const megabyte = deflateRawSync(Buffer.alloc(1 << 20), { finishFlush: constants.Z_FULL_FLUSH });
  const deflated = Buffer.concat([...Array(megabytes).fill(megabyte), deflateRawSync(Buffer.alloc(0))]);
  // Whole blocks of 8 bytes, with the length's 3 and the checksum's 4.
  const body = Buffer.concat([deflated, Buffer.alloc(8 - ((deflated.length + 7) % 8))]);
  return `B1${base62(Buffer.concat([Buffer.from(varint(body.length)), gzipSync(body).subarray(-8, -4), body]))}`;
}
