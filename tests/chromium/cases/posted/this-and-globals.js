// The interview questions about this, name, length and hoisting.
var name = 42, length = 10;
function size() { console.log(this.length); }
({ length: 5, run(f) { f(); arguments[0](); } }).run(size, 1);
const person = { name: 'Ann', hello() { console.log(this.name, typeof this.name); }, later: () => console.log(this.name) };
setTimeout(person.hello);
person.later();
for (var i = 0; i < 2; i++) setTimeout(() => console.log(i, window.i));
console.log(typeof hoisted, typeof window.person, String(window), String(document), typeof fetch, typeof IntersectionObserver);
function hoisted() { 'use strict'; return this; }
console.log(hoisted(), window.hoisted() === window, top === self);
undeclared = 1;
console.log(window.undeclared, delete window.undeclared, delete window.i);
const close = 1, status = 'ok';
console.log(close, status);
try { null.x; } catch (error) { console.log(error); }
