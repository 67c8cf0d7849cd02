// The payload of a link, as `docs/link-format.md` gives it, for links that today's page would not write.
import { crc32, deflateRawSync, inflateRawSync } from 'node:zlib';

const CHECKSUM_BYTES = 4;

/** @param {object} stored */
export function packed(stored) {
  const deflated = deflateRawSync(JSON.stringify(stored));
  const sum = Buffer.alloc(CHECKSUM_BYTES);
  sum.writeUInt32LE(crc32(deflated));
  return Buffer.concat([sum, deflated]).toString('base64url');
}

/** @param {string} payload */
export const unpacked = (payload) =>
  JSON.parse(inflateRawSync(Buffer.from(payload, 'base64url').subarray(CHECKSUM_BYTES)).toString());
