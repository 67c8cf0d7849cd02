// Gathers the lessons and the puzzles into the one file that the page downloads when it first needs either.
// `crates/lessons/build.rs` makes the same document for Rust.
import { existsSync, readFileSync, writeFileSync } from 'node:fs';
import path from 'node:path';
import { parse } from 'smol-toml';

/** @param {string} file */
const read = (file) => readFileSync(file, 'utf8').replaceAll('\r\n', '\n');

/** @param {string} folder */
function groupsIn(folder) {
  const groups = /** @type {{ lessons: { id: string }[] }[]} */ (parse(read(path.join(folder, 'index.toml'))).groups);
  for (const lesson of groups.flatMap((group) => group.lessons)) {
    /** @param {string} extension */
    const file = (extension) => path.join(folder, `${lesson.id}.${extension}`);
    const extension = ['mjs', 'html'].find((extension) => existsSync(file(extension))) ?? 'js';
    Object.assign(lesson, { code: read(file(extension)), html: extension === 'html', text: parse(read(file('toml'))) });
  }
  return groups;
}

/** @param {string} site */
export function writeCourse(site) {
  const course = { lessons: groupsIn('web/lessons'), puzzles: groupsIn('web/puzzles') };
  writeFileSync(path.join(site, 'course.json'), JSON.stringify(course));
}
