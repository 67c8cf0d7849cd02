// What scripts/pack-library.js writes.

declare const files: Record<string, { size: number; source: string }>;
export default files;
