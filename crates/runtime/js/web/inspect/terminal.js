// Text as a terminal shows it: without its control sequences, and how wide.
'use strict';

const ESCAPE = '\x1b';
/** The one-character form of `ESC [`. */
const CONTROL_SEQUENCE_INTRODUCER = '\x9b';
/** What may stand between the escape and the numbers, to choose a family of commands. */
const FAMILY_MARKS = '[]()#;?';
/** The last characters of the commands that Node removes, found by trying each. Others stay in the text. */
const COMMANDS = '<=>ABCDEFGHIJKLMNOPRSTZcfghijklmnqrstuy~';
const LONGEST_NUMBER = 4;
const STRING_TERMINATORS = ['\x07', '\x1b\\', '\x9c'];

/** @typedef {(text: string, start: number) => number | undefined} Scanner Gives the end of the sequence at `start`. */

/** @type {Scanner} An operating system command, such as a link or a title: `ESC ]`, any text, a terminator. */
function endOfString(text, start) {
  if (!text.startsWith(`${ESCAPE}]`, start)) return undefined;
  for (let index = start + 2; index < text.length; index++) {
    const terminator = STRING_TERMINATORS.find((each) => text.startsWith(each, index));
    if (terminator) return index + terminator.length;
  }
  return undefined;
}

/** @type {Scanner} A colour or a cursor move: marks, numbers and a command. Lacking one, it ends at its last digit. */
function endOfCommand(text, start) {
  let index = start + 1;
  while (index < text.length && FAMILY_MARKS.includes(text[index])) index++;
  let end;
  for (let digits = 0; index < text.length && digits <= LONGEST_NUMBER; index++) {
    const character = text[index];
    if (character >= '0' && character <= '9') {
      digits++;
      end = index + 1;
    } else if (character === ';') {
      digits = 0;
    } else {
      return COMMANDS.includes(character) ? index + 1 : end;
    }
  }
  return end;
}

/** @param {string} text */
function stripTerminalCodes(text) {
  if (!text.includes(ESCAPE) && !text.includes(CONTROL_SEQUENCE_INTRODUCER)) return text;
  let plain = '';
  let index = 0;
  while (index < text.length) {
    const opensSequence = text[index] === ESCAPE || text[index] === CONTROL_SEQUENCE_INTRODUCER;
    const end = opensSequence ? (endOfString(text, index) ?? endOfCommand(text, index)) : undefined;
    if (end === undefined) plain += text[index];
    index = end ?? index + 1;
  }
  return plain;
}

/** @type {(text: string) => number} How many columns a text takes. */
const width = (text) =>
  /[^ -~]/.test(text) ? binding('values').columns(stripTerminalCodes(text).normalize()) : text.length;

module.exports = { stripTerminalCodes, width };
