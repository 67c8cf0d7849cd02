/** The site's files, relative to its folder, and a digest of their contents. */
declare const RELEASE: { digest: string; files: string[] };
