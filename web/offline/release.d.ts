/** The folder of this release, and all of the site's files, relative to the site's address. */
declare const RELEASE: { folder: string; files: string[] };
