// HTTP's tokens, which methods and the names of headers must be.
'use strict';

const TOKEN = /^[\w^`\-!#$%&'*+.|~]+$/;

/** @param {unknown} text */
const isToken = (text) => typeof text === 'string' && TOKEN.test(text);

module.exports = { isToken };
