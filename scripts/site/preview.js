// The picture that chats and social sites show beside a link.
import { cpSync, readFileSync, writeFileSync } from 'node:fs';
import path from 'node:path';

/**
 * Most of those sites take only a full address for the picture, so the page gets one if the site's is known.
 * @param {string} site
 * @param {string | undefined} siteUrl
 */
export function addPreview(site, siteUrl) {
  cpSync('web/preview.png', path.join(site, 'preview.png'));
  if (!siteUrl) return;
  if (!URL.canParse(siteUrl)) throw new Error(`HEXLOOP_SITE_URL is not a full address: ${siteUrl}`);
  const { href } = new URL('preview.png', siteUrl.replace(/\/?$/, '/'));
  const page = path.join(site, 'index.html');
  writeFileSync(page, readFileSync(page, 'utf8').replace('"preview.png"', `"${href}"`));
}
