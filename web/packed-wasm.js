// The site's wasm is packed with xz. Static hosts such as GitHub Pages offer only gzip, which is a quarter larger.
import { XzReadableStream } from 'xz-decompress';

/**
 * Downloads a packed module, as a response that the browser can compile while it arrives.
 * @param {string | URL} address
 */
export async function fetchPackedWasm(address) {
  const packed = await fetch(address);
  if (!packed.ok || !packed.body) throw new Error(`${address} could not be downloaded`);
  return new Response(new XzReadableStream(packed.body), { headers: { 'Content-Type': 'application/wasm' } });
}
